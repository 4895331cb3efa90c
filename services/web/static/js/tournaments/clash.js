// A result that clashed with somebody else's.

/** @param {OutboxEntry} entry */
export const settle = (entry) => location.assign(entry.page);
