// The filter form.

import { byId } from "./dom.js";
import { language } from "./words.js";

const TYPING_PAUSE_MS = 150;

export class Filters {
  #form = byId("filters");

  constructor(saved, onChange) {
    const form = this.#form;
    this.offerLanguages(saved.has("lang") ? [saved.get("lang")] : []);
    for (const field of form.querySelectorAll("[name]")) {
      field.value = saved.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    this.#markActive();

    let timer;
    const changed = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.#markActive();
        onChange();
      }, TYPING_PAUSE_MS);
    };
    form.addEventListener("input", changed);
    form.addEventListener("reset", changed);
    form.addEventListener("submit", (event) => event.preventDefault());
    byId("show-filters").addEventListener("click", ({ target }) => {
      target.setAttribute("aria-expanded", form.classList.toggle("open"));
    });
  }

  /** The filters that are set. */
  get values() {
    return Object.fromEntries([...new FormData(this.#form)].filter(([, value]) => value));
  }

  offerLanguages(codes) {
    const select = this.#form.elements.lang;
    const offered = new Set([...select.options].map((option) => option.value));
    for (const code of codes) if (!offered.has(code)) select.add(new Option(language(code), code));
  }

  // A forgotten filter hides posts, so one that is set must be plain to see, even with the form folded away.
  #markActive() {
    for (const field of this.#form.querySelectorAll("[name]")) field.classList.toggle("active", Boolean(field.value));
    const count = Object.keys(this.values).length;
    byId("clear-filters").hidden = !count;
    byId("show-filters").textContent = count ? `Filters (${count})` : "Filters";
    byId("show-filters").classList.toggle("active", count > 0);
  }
}
