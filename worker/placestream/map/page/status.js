// Says whether what is on the screen is current.

import { byId, show } from "./dom.js";
import { counted, moment, when } from "./words.js";

let lastHeard;

function setState(word, trouble) {
  show(byId("state"), word);
  byId("state").className = word.toLowerCase();
  show(byId("trouble"), trouble);
}

export function showStatus({ source, held, newest }) {
  lastHeard = Date.now() / 1000;
  if (source.trouble) setState("Waiting", `Cannot read ${source.title}: ${source.trouble}. Trying again.`);
  else setState(source.live ? "Live" : "File");
  const facts = [
    counted(held, "post"),
    newest && `newest ${when(newest)}`,
    source.unreadable && counted(source.unreadable, "unreadable record"),
    source.title,
  ];
  show(byId("source"), facts.filter(Boolean).join(" · "));
  byId("source").title = byId("source").textContent;
  document.title = `${source.title} · placestream`;
}

export function showLost() {
  const since = lastHeard ? ` This is how things stood at ${moment(lastHeard)}.` : "";
  setState("Offline", `The map's server is not answering.${since} Trying again.`);
}
