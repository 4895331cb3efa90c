// Lets a page draw and take a press in the middle of a long check.

const SLICE_MS = 30;
let began = 0;

/** A message, since a hidden tab's timers come once a second at best. */
export async function pace() {
  if (performance.now() - began < SLICE_MS) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  began = performance.now();
}
