// The ways to reach a player who is not looking: the tab's title and icon, a vibration, a chime and a notification.
import { $, $$ } from "../dom.js";
import { toast } from "../ui.js";

const [title, icon] = [document.title, $("link[rel=icon]")];
const plainIcon = icon.href;
/** @type {{ here: string | null, elsewhere: string | null }} */
const messages = { here: null, elsewhere: null };

/**
 * Shows a message in the tab's title, or with null takes it away. One about this page's match comes first.
 * @param {keyof typeof messages} about
 * @param {string | null} message
 */
export function setTitleAlert(about, message) {
  messages[about] = message;
  const shown = messages.here ?? messages.elsewhere;
  const href = shown ? plainIcon.replace("icon.svg", "icon-turn.svg") : plainIcon;
  document.title = shown ? `● ${shown} · ${title}` : title;
  if (icon.href !== href) icon.href = href;
}

/** A browser allows no sound or vibration until the page has been touched. */
export const maySound = () => Boolean(navigator.userActivation?.hasBeenActive);

export const vibrate = () => maySound() && navigator.vibrate?.(60);

export function chime() {
  if (!maySound()) return;
  const audio = new AudioContext();
  const [note, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio, { gain: 0.15 })];
  volume.gain.exponentialRampToValueAtTime(0.001, 0.4);
  note.connect(volume).connect(audio.destination);
  note.onended = () => audio.close();
  note.start();
  note.stop(0.4);
}

/** Plain HTTP has no notifications, and Chrome on Android throws, since it takes them only from a service worker. */
function canAskToNotify() {
  if (!isSecureContext || !globalThis.Notification || Notification.permission !== "default") return false;
  try {
    new Notification("").close();
    return true;
  } catch {
    return false;
  }
}

/** Returns a function that takes it down. @param {string} text @param {string} href */
export function notify(text, href) {
  if (globalThis.Notification?.permission !== "granted") return;
  try {
    const note = new Notification("Turnlog", { body: text, tag: href, icon: plainIcon });
    note.onclick = () => {
      window.focus();
      if (location.pathname !== href) location.assign(href);
    };
    return () => note.close();
  } catch {}
}

/** Shows the page's buttons that ask for leave to notify, where there is any to ask for. */
export function offerNotifications() {
  const buttons = $$("button[data-notify]");
  if (!buttons.length || !canAskToNotify()) return;
  for (const button of buttons) {
    button.hidden = false;
    button.onclick = async () => {
      const granted = (await Notification.requestPermission()) === "granted";
      toast(granted ? "You will be notified while this site is open in a tab." : "Notifications stay off.");
      for (const each of buttons) each.hidden = true;
    };
  }
}
