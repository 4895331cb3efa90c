/** Whether this is a page that other sites may frame. */
export const isEmbedded = () => Boolean(globalThis.location?.pathname.startsWith("/embed/"));

/** Such a page never sends the viewer's cookies. */
export const credentials = () => (isEmbedded() ? "omit" : "same-origin");
