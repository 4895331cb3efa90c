// A tournament's current announcement, as a banner on its pages, its matches' and its projector.
import { $, fill, find, h } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { REPORT, report } from "../report.js";
import { ask, button } from "../ui.js";
import { dateTime } from "../words.js";

const LONG = 110;

const banner = h("aside", { id: "announced", class: "announced no-print", "aria-label": "Announcement" });
banner.ariaLive = "polite";
let shownId = "";

/** @param {Message[]} messages */
function listAll(messages) {
  const items = messages.toReversed().map(({ id, text, name, at }) => {
    const reporting = button(REPORT, () => report("message", id), { class: "link" });
    const about = h("p", { class: "hint" }, h("bdi", {}, name), ` · ${dateTime(at)} · `, reporting);
    return h("li", {}, h("div", { class: "grow" }, h("bdi", {}, text), about));
  });
  const list = h("ul", { class: "listing", tabindex: -1, autofocus: true }, items);
  ask("Announcements", list, { confirm: "Close", cancel: false });
}

/** @param {Announcements} announcements */
export function showAnnouncements({ current, messages }) {
  if (!banner.isConnected) {
    const [banners, main] = [find("#banners"), $("main")];
    if (banners) banners.prepend(banner);
    else main.before(banner);
  }
  // The projector has nobody to put it away, and the staff's desk shows what is up.
  const stays = Boolean(find(".projector, #announcing"));
  const shown = current && (stays || recall("announcement-read") !== current.id) ? current : null;
  if ((shown?.id ?? "") === shownId) return;
  shownId = shown?.id ?? "";
  const putAway = () => {
    remember("announcement-read", shownId);
    fill(banner);
  };
  banner.classList.toggle("long", (shown?.text.length ?? 0) > LONG);
  fill(
    banner,
    shown && [
      h("p", {}, h("strong", {}, "Announcement: "), h("bdi", {}, shown.text)),
      button("More", () => listAll(messages), { class: "link" }),
      !stays && button("✕", putAway, { class: "link put-away", "aria-label": "Put the announcement away" }),
    ],
  );
  dispatchEvent(new Event("resize")); // The rest of the page has other room now.
}
