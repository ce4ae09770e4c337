/** Written above `worker.js` by the server: this version, its card games and its modules. */
declare const KEPT: { build: string; games: string[]; files: string[] };
