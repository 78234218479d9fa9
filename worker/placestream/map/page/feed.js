// The list of posts beside the map: all in view, those of one marker, or those that have no pin.

import { arrange, byId, recycler, show } from "./dom.js";
import { postElement, repostCount } from "./post.js";
import { counted, when, whole } from "./words.js";

const PAGE = 50;
const LONGEST = 1000;

export class Feed {
  #scroller = byId("scroller");
  #scope = {};
  #label = "in view";
  #limit = PAGE;
  #until;
  #view;

  constructor({ onChange, onPick, onPoint, onShowAll }) {
    this.onChange = onChange;
    this.rows = recycler(
      (post) => JSON.stringify({ ...post, reposts: 0 }),
      (post) => postElement(post, { onPick, onPoint }),
    );
    byId("back").onclick = () => this.narrow();
    byId("unpinned").onclick = () => this.narrow({ unpinned: true }, "not on the map");
    byId("elsewhere").onclick = onShowAll;
    byId("waiting").onclick = () => this.#scroller.scrollTo(0, 0);
    byId("more").onclick = () => {
      this.#limit = Math.min(this.#limit + PAGE, LONGEST);
      onChange();
    };
    // While someone reads down the list, new posts wait above it. Deleted ones still go.
    this.#scroller.onscroll = () => {
      const reading = this.#scroller.scrollTop > 0;
      if (reading === (this.#until !== undefined)) return;
      this.#until = reading ? this.#view?.arrival : undefined;
      if (!reading) onChange();
    };
  }

  get question() {
    return { ...this.#scope, limit: this.#limit, ...(this.#until !== undefined && { until: this.#until }) };
  }

  narrow(scope = {}, label = "in view") {
    this.#scope = scope;
    this.#label = label;
    this.#limit = PAGE;
    this.#until = undefined;
    this.#scroller.scrollTo(0, 0);
    this.onChange();
  }

  show(view, isFiltered) {
    if (this.#until !== undefined && view.run !== this.#view.run) this.#until = view.arrival;
    this.#view = view;
    const narrowed = Object.keys(this.#scope).length > 0;
    show(byId("feed-title"), `${counted(view.listed, "post")} ${this.#label}`);
    byId("back").hidden = !narrowed;
    show(byId("elsewhere"), !narrowed && view.elsewhere && `${whole(view.elsewhere)} outside this view`);
    show(byId("unpinned"), !narrowed && view.unpinned && `${whole(view.unpinned)} not on the map`);
    show(byId("waiting"), view.waiting && `↑ ${counted(view.waiting, "new post")}`);
    byId("more").hidden = view.feed.length >= Math.min(view.listed - view.waiting, LONGEST);
    show(byId("no-posts"), !view.listed && whyEmpty(view, isFiltered));

    const rows = this.rows(view.feed);
    rows.forEach((row, index) => {
      show(row.querySelector("time"), when(view.feed[index].time));
      show(row.querySelector(".facts b"), repostCount(view.feed[index]));
    });
    arrange(byId("posts"), rows);
  }
}

function whyEmpty({ held, source }, isFiltered) {
  if (!held) return source.live ? "Waiting for the first post that names a place." : "No post here names a place.";
  return isFiltered ? "No post here passes the filters." : "No posts here.";
}
