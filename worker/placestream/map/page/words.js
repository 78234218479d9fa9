// Numbers, times and places as the page writes them.

const compact = new Intl.NumberFormat("en", { notation: "compact" });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const languages = new Intl.DisplayNames("en", { type: "language" });
const countries = new Intl.DisplayNames("en", { type: "region" });

export const brief = (number) => compact.format(number);
export const whole = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const moment = (seconds) => dateAndTime.format(seconds * 1000);

export function duration(seconds) {
  if (seconds < 60) return `${Math.ceil(seconds)} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

/** An age for the last day, and a date before that. */
export function when(seconds) {
  if (!seconds) return "undated";
  const age = Date.now() / 1000 - seconds;
  if (age < 60) return "just now";
  return age < 86400 ? `${duration(age)} ago` : moment(seconds);
}

function named(names, code) {
  try {
    return names.of(code);
  } catch {
    return code;
  }
}

export const language = (code) => (code === "und" ? "Unknown" : named(languages, code));

/** What tells a place from its namesakes: "Texas, US", or "Chile" for one of its regions. */
export function within({ name, kind, admin1, country }) {
  if (kind === "country" || !country) return "";
  return admin1 && admin1 !== name ? `${admin1}, ${country}` : named(countries, country);
}

export function tally({ posts, reposts }) {
  return counted(posts, "post") + (reposts ? `, ${counted(reposts, "repost")}` : "");
}
