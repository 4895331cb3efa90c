// Tells a player that it is their turn when they are not looking: by the tab's title and icon, a vibration and a chime.
import { $ } from "../dom.js";

const [title, icon] = [document.title, $("link[rel=icon]")];
const plainIcon = icon.href;
let alerting = false;

function chime() {
  const audio = new AudioContext();
  const [note, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio, { gain: 0.15 })];
  volume.gain.exponentialRampToValueAtTime(0.001, 0.4);
  note.connect(volume).connect(audio.destination);
  note.onended = () => audio.close();
  note.start();
  note.stop(0.4);
}

/**
 * Shows a message in the tab's title. Null ends the alert.
 * @param {string | null} message
 */
export function setTurnAlert(message) {
  document.title = message ? `● ${message} · ${title}` : title;
  if (Boolean(message) === alerting) return;
  alerting = Boolean(message);
  icon.href = alerting ? plainIcon.replace("icon.svg", "icon-turn.svg") : plainIcon;
  // A browser allows neither until the page has been touched.
  if (!alerting || !navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(60);
  if (!document.hasFocus()) chime();
}
