// Asks the server for the current view: at once when the question changes, and every second otherwise.

const POLL_MS = 1000;
// A server that takes longer than this is treated as gone, and asked again.
const PATIENCE_MS = 20000;

export class Connection {
  #request;
  #timer;
  #asked;
  #stamp = "";

  constructor({ question, onView, onLost }) {
    Object.assign(this, { question, onView, onLost });
    document.addEventListener("visibilitychange", () => this.ask());
  }

  async ask() {
    clearTimeout(this.#timer);
    this.#request?.abort();
    if (document.hidden) return;
    const request = (this.#request = new AbortController());
    const question = this.question().toString();
    const deadline = setTimeout(() => request.abort(), PATIENCE_MS);
    let view;
    try {
      const seen = question === this.#asked ? this.#stamp : "";
      const response = await fetch(`api/view?${question}&seen=${seen}`, { signal: request.signal });
      if (!response.ok) throw new Error(await response.text());
      view = response.status === 204 ? null : await response.json();
    } catch {
      if (request === this.#request && !document.hidden) {
        this.#stamp = "";
        this.onLost();
      }
    }
    clearTimeout(deadline);
    if (request !== this.#request) return;
    this.#timer = setTimeout(() => this.ask(), POLL_MS);
    if (view) {
      this.#asked = question;
      this.#stamp = view.stamp;
      this.onView(view);
    }
  }
}
