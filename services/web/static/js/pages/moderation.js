import { post } from "../api.js";
import { dataOf, find, h } from "../dom.js";
import { poll } from "../feed.js";
import { fieldsOf, handle } from "../live/forms.js";
import { refresh } from "../live/refresh.js";
import { ask, copyable, qrCode } from "../ui.js";

if (find("#queue")) poll(refresh, 4000);

handle("invite", async (form) => {
  const { code } = await post("/v1/invitations", fieldsOf(form));
  const picture = await qrCode(`/invitation#${code}`, "QR code of the invitation");
  const hint = h("p", { class: "hint" }, "Pass on the link or the code now. They are not shown again.");
  const body = [picture, h("p", { class: "code" }, code), copyable(dataOf(picture, "url")), hint];
  ask("The invitation", body, { confirm: "Done", cancel: false });
});
