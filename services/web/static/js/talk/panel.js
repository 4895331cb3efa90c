// Table talk on the match page. Its messages come as named events in the match's own feed.
import { ensurePlayer, post } from "../api.js";
import { $, fill } from "../dom.js";
import { session } from "../page-data.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { randomHex } from "../random.js";
import { forPeople } from "../refusals.js";
import { busy } from "../ui.js";
import { count } from "../words.js";
import { showAnnouncements } from "./announcements.js";
import { isHeard, loadMessages, messageItem, messageText, muted, setMuted } from "./messages.js";

const MAX_SHOWN = 200;

/** @param {unknown} error */
function whyNotSent(error) {
  if (!(error instanceof Problem) || error.status >= 500) return "Not sent. Check your connection, and send it again.";
  return error.status === 429 ? "That is a lot at once. Wait a moment, and send it again." : forPeople(error);
}

/** @param {Match} match @param {{ seated: boolean, arbiter: boolean }} viewer */
export function createTalk(match, { seated, arbiter }) {
  const [box, form, input] = [$("#talk .messages"), $("form#say"), $("#say input")];
  /** In the order in which they came. @type {Map<string, { message: Message, item: HTMLElement }>} */
  let known = new Map();
  /** @type {Set<string>} */
  const unread = new Set();
  let [on, connected, inView, problem] = [true, false, false, ""];
  /** A message that is sent again keeps its key, in case it did arrive. */
  let draft = { text: "", key: "" };

  /** @param {Message} message */
  function add(message) {
    if (!known.has(message.id)) known.set(message.id, { message, item: messageItem(message) });
    if (known.size > MAX_SHOWN) known.delete([...known.keys()][0]);
  }

  /** @param {Message[]} messages */
  function replaceAll(messages) {
    const before = known;
    known = new Map();
    for (const message of messages.slice(-MAX_SHOWN)) {
      const kept = before.get(message.id);
      if (kept?.message.name === message.name) known.set(message.id, kept);
      else add(message);
      if (connected && !kept) unread.add(message.id);
    }
  }

  function draw() {
    const following = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
    const heard = [...known.values()].filter(({ message }) => isHeard(message));
    // Items that stay are left in place, so that a screen reader tells only of new ones.
    const [list, items] = [$("#messages"), heard.map(({ item }) => item)];
    for (const item of [...list.children]) if (!items.some((each) => each === item)) item.remove();
    for (const [index, item] of items.entries())
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    if (following) box.scrollTop = box.scrollHeight;

    if (inView) unread.clear();
    const news = heard.filter(({ message }) => unread.has(message.id) && message.by !== session.player?.id);
    fill($("#unread"), news.length > 9 ? "9+" : news.length || "");
    $("#to-talk").ariaLabel = news.length ? `Table talk: ${count(news.length, "new message")}` : "Table talk";
    fill($("#last-said"), news.length > 0 && messageText(news[news.length - 1].message));
    fill($("#mute"), muted.all ? "Unmute" : "Mute");
    fill($("#unmute-people"), `Unmute ${muted.people.length === 1 ? "one person" : `${muted.people.length} people`}`);
    $("#unmute-people").hidden = muted.all || !muted.people.length;
    const silenced = !on && "The director has switched talk off.";
    fill($("#talk-note"), silenced || (muted.all ? "Talk is muted in all your matches." : problem));
    form.hidden = muted.all || (!on && (seated || !arbiter));
  }

  async function send() {
    const text = input.value;
    if (draft.text !== text) draft = { text, key: randomHex() };
    problem = "";
    try {
      await ensurePlayer();
      const path = withQuery(`/v1/matches/${match.id}/talk`, { invite: match.invite });
      add(await post(path, { text }, { key: draft.key, retry: false }));
      draft = { text: "", key: "" };
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    } catch (error) {
      problem = whyNotSent(error);
    }
    draw();
    box.scrollTop = box.scrollHeight;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    busy(form, send);
  });
  $("#mute").addEventListener("click", () => setMuted({ all: !muted.all }));
  $("#unmute-people").addEventListener("click", () => setMuted({ people: [] }));
  document.addEventListener("muted", draw);
  new IntersectionObserver(
    (entries) => {
      inView = entries[entries.length - 1].isIntersecting;
      draw();
    },
    { threshold: 0.6 },
  ).observe($("#talk"));

  return {
    /** @type {import("../feed.js").NamedListeners} */
    named: {
      /** @param {Talk} talk */
      talk(talk) {
        replaceAll(talk.messages);
        [on, connected] = [talk.on, true];
        input.placeholder = talk.room === "players" ? "Say it to the table" : "Say it to the spectators";
        draw();
      },
      /** @param {Message} message */
      "talk-message"(message) {
        add(message);
        unread.add(message.id);
        draw();
      },
      /** @param {{ id: string }} removed */
      "talk-removed"({ id }) {
        known.delete(id);
        draw();
      },
      /** @param {Announcements} announcements */
      announcements(announcements) {
        showAnnouncements(announcements);
        on = announcements.talk_on;
        draw();
      },
    },
    /** At the end, a seat gets what the spectators said meanwhile. @param {Match} now */
    async update(now) {
      const justEnded = !match.result && now.result;
      match = now;
      if (!justEnded || !seated) return;
      const loaded = await loadMessages(now);
      const ids = new Set(loaded.map(({ id }) => id));
      replaceAll([...loaded, ...[...known.values()].map(({ message }) => message).filter(({ id }) => !ids.has(id))]);
      draw();
    },
  };
}
