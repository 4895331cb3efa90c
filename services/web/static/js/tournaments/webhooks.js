// Adding a webhook, whose secret is shown this once. Deliveries are no events, so their state is polled.
import { $, fill, find, h } from "../dom.js";
import { poll } from "../feed.js";
import { handle, send } from "../live/forms.js";
import { refresh } from "../live/refresh.js";
import { copyable } from "../ui.js";

handle("webhook", async (form) => {
  const { secret } = /** @type {Answers["POST /v1/tournaments/{}/webhooks"]} */ (await send(form));
  const note = h(
    "p",
    { class: "notice good" },
    "Its receiver checks each delivery with this secret. Copy it now: it is not shown again.",
  );
  fill($("#webhook-secret"), note, copyable(secret, "The webhook's secret")).hidden = false;
});

poll(() => find("#webhooks code") && refresh(), 3000);
