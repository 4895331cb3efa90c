/**
 * A path with those of the parameters that have a value. It keeps the path's type, which names the route.
 * @template {string} Path
 * @param {Path} path
 * @param {Fields} parameters
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null);
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return /** @type {Path} */ (query ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path);
}
