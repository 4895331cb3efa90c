// Turns a form's fields into a request to the API.
import { withQuery } from "../query.js";

/** @param {FormControl} field @param {number} now */
function fieldValue(field, now) {
  const { scale, minutesAgo, numeric } = field.dataset;
  const checkbox = "checked" in field && field.type === "checkbox";
  if (checkbox && !field.hasAttribute("value")) return field.checked;
  if ("commas" in field.dataset) return field.value.split(",").flatMap((part) => part.trim() || []);
  if (field.value === "" || (checkbox && !field.checked)) return "nullable" in field.dataset ? null : undefined;
  if (minutesAgo !== undefined) return new Date(now - Number(field.value) * 60_000).toISOString();
  return field.type === "number" || numeric !== undefined ? Number(field.value) * Number(scale ?? 1) : field.value;
}

/**
 * Fields as JSON. Empty ones are left out, and those named like `places[]` make a list.
 * @param {Iterable<FormControl>} controls
 * @param {number} now The server's time in ms, for a field with `data-minutes-ago`.
 * @returns {Fields}
 */
export function readFields(controls, now) {
  /** @type {Fields} */
  const values = {};
  /** @type {Record<string, unknown[]>} */
  const lists = {};
  for (const field of controls) {
    const value = fieldValue(field, now);
    if (value === undefined) continue;
    if (field.name.endsWith("[]")) {
      const name = field.name.slice(0, -2);
      lists[name] = [...(lists[name] ?? []), value];
    } else values[field.name] = value;
  }
  return { ...values, ...lists };
}

/**
 * The request for a route such as "PUT /staff/{player}". A field that the path names is left out of the body.
 * @param {string} route
 * @param {Fields} fields
 */
export function requestFor(route, fields) {
  const body = { ...fields };
  const [method, pattern] = route.split(" ");
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => {
    delete body[name];
    return encodeURIComponent(String(fields[name]));
  });
  return method === "DELETE" ? { method, path: withQuery(path, body) } : { method, path, body };
}
