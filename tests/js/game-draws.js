// Tells the checker of the built-in games' draws, as the server does for a browser.
import { existsSync, readdirSync } from "node:fs";
import { DRAWS } from "../../services/web/static/js/signing/dice.js";

const GAMES = new URL("../../domain/games/", import.meta.url);

for (const folder of readdirSync(GAMES)) {
  const module = new URL(`${folder}/web/draws.js`, GAMES);
  if (existsSync(module)) DRAWS[folder.replaceAll("_", "-")] = (await import(module.href)).default;
}
