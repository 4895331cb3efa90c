// Matches and events for the tests, with every field that a test does not give set to something usual.

export const START = Date.parse("2026-01-01T12:00:00Z");

export const secondsIn = (seconds) => START + 1000 * seconds;

export const aMatch = (fields) => ({
  id: "m_1",
  status: "running",
  seats: 2,
  players: ["p_ada", "p_bo"],
  names: ["Ada", "Bo"],
  to_act: [0],
  disputes: [],
  result: null,
  clock: null,
  deadline: null,
  table: null,
  rated: true,
  start_version: 1,
  commitment: "seed-1",
  at: new Date(START).toISOString(),
  ...fields,
});

export const anEvent = (version, type, fields) => ({
  version,
  type,
  text: `${type} ${version}.`,
  data: {},
  voided: false,
  ...fields,
});

/** Node has no localStorage. As in a browser, this one's own keys are its items. */
export function useStorage(items = {}, overrides = {}) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Reflect.set(items, key, value),
    removeItem: (key) => Reflect.deleteProperty(items, key),
    ...overrides,
  };
  Object.defineProperty(globalThis, "localStorage", {
    value: Object.setPrototypeOf(items, methods),
    configurable: true,
  });
  return items;
}
