// Animations on a board. Each ends at once in a hidden tab, or for somebody who has asked for reduced motion.
import { sleep } from "../sleep.js";

export const motionIsOff = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Point} point */
export const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

/**
 * Resolves when the animation is over, also if it is cut short.
 * @param {Element | null | undefined} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} ms
 * @param {string} [easing]
 */
export async function tween(element, frames, ms, easing = "ease-in-out") {
  if (!element || motionIsOff()) return;
  const animation = element.animate(frames, { duration: ms, easing });
  // A timer, since a tab that is hidden meanwhile never reports an animation's end.
  await sleep(ms);
  animation.finish();
}

/**
 * Leaves the element at the last of the points, having passed through the others.
 * @param {SVGElement} element
 * @param {Point[]} points
 * @param {number} ms
 * @param {string} [easing]
 */
export function travel(element, points, ms, easing) {
  element.style.transform = translate(points[points.length - 1]);
  return tween(
    element,
    points.map((point) => ({ transform: translate(point) })),
    ms,
    easing,
  );
}

/** @param {Element | null} element @param {number} ms */
export const pop = (element, ms) => tween(element, { scale: [0.4, 1.15, 1] }, ms);
