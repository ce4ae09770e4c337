// Read games as JSON from standard input, and print what the browser's scorer makes of each.
import { readFileSync } from "node:fs";

const { score } = await import(`../../static/js/scoring/${process.argv[2]}.js`);
const freeze = (_, value) => Object.freeze(value);
const sheets = JSON.parse(readFileSync(0, "utf8"), freeze).map((game) =>
  score(game.setup, game.entries, game.fresh ?? undefined, game.redeal_from ?? undefined),
);
process.stdout.write(JSON.stringify(sheets));
