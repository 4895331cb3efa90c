// Resolves "turnlog/board" for Node, as the pages' import map does for a browser.
const KIT = new URL("../../services/web/static/js/boards/kit.js", import.meta.url).href;

export const resolve = (specifier, context, next) => next(specifier === "turnlog/board" ? KIT : specifier, context);
