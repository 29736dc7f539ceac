// The popovers of terms and theorems, and the search.

const MOST_FOUND = 30;
const popover = byId("popover");
const search = byId("search");
let opener = null;

function closePopover(returnsFocus) {
  if (popover.hidden) return;
  popover.hidden = true;
  if (returnsFocus) opener.focus();
}

function openPopover(link) {
  const [name, , html] = recording.notes[link.dataset.note];
  const close = made("button", { textContent: "Close", className: "quiet", onclick: () => closePopover(true) });
  popover.replaceChildren(made("div", { className: "heading" }, made("b", { textContent: name }), close), made("div", { innerHTML: html }));
  popover.setAttribute("aria-label", name);
  popover.hidden = false;
  opener = link;
  const [at, { offsetWidth, offsetHeight }] = [link.getClientRects()[0], popover];
  const top = at.bottom + offsetHeight + 12 < innerHeight ? at.bottom + 6 : at.top - offsetHeight - 6;
  popover.style.left = `${Math.max(8, Math.min(at.left, innerWidth - offsetWidth - 8))}px`;
  popover.style.top = `${Math.max(8, top)}px`;
  fitFormulas(popover);
  popover.focus({ preventScroll: true });
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const QUESTION = "\0"; // marks where a page's question begins

// No search gives away an answer.
function wordsOn(page) {
  if (!page.words) {
    const text = page.article.querySelector(".text").cloneNode(true);
    text.querySelector(".prompt")?.before(QUESTION);
    for (const hidden of text.querySelectorAll("form, .solution, .unanswered + .answered")) hidden.remove();
    for (const formula of text.querySelectorAll("math")) {
      // As plain text, 2 to the m would read 2m.
      if (formula.querySelector("msup, msub, msubsup, mfrac, msqrt, mroot, munder, mover, munderover, mtable")) formula.replaceWith("⋯");
    }
    for (const block of text.querySelectorAll("p, li, td, th")) block.append(" ");
    page.words = text.textContent.replace(/\s+/g, " ");
  }
  return page.words;
}

function excerpt(page, word) {
  const [before, ...rest] = wordsOn(page).split(QUESTION);
  const text = rest.length && answerTo(page).done ? [before, ...rest].join("") : before;
  const start = Math.max(0, text.toLowerCase().indexOf(word) - 50);
  return text ? `${start ? "…" : ""}${text.slice(start, start + 150)}…` : "";
}

function showFound() {
  const words = folded(search.querySelector("input").value).split(" ").filter(Boolean);
  const has = (text) => words.length > 0 && words.every((word) => folded(text).includes(word));
  const terms = recording.notes.filter(([name, about]) => about && has(`${name} ${about}`)).sort((a, b) => has(b[0]) - has(a[0]) || a[0].length - b[0].length);
  const found = pages.filter((page) => has(`${page.title} ${wordsOn(page)}`)).sort((a, b) => has(b.title) - has(a.title));
  const termRows = terms.slice(0, 2).map(([textContent, , innerHTML]) => made("div", { className: "term" }, made("b", { textContent }), made("div", { innerHTML })));
  const pageRows = found.slice(0, MOST_FOUND).map((page) =>
    made("a", { href: `#${page.id}`, className: "row" }, made("b", { textContent: page.title }),
      made("span", { className: "note", textContent: ` ${page.article.dataset.place}` }), made("div", { textContent: excerpt(page, words[0]) })));
  const summary = words.length ? `${found.length || "No"} page${found.length === 1 ? " has" : "s have"} these words.` : "";
  const status = made("p", { className: "note", textContent: summary });
  status.setAttribute("role", "status");
  byId("found").replaceChildren(...termRows, status, ...pageRows);
}

function openSearch() {
  closePopover(false);
  if (!search.open) search.showModal();
  search.querySelector("input").select();
}

function prepareLookup() {
  byId("open-search").addEventListener("click", openSearch);
  search.addEventListener("input", showFound);
  search.addEventListener("click", ({ target }) => (target === search || target.closest("a, button")) && search.close());
  search.addEventListener("submit", (event) => {
    event.preventDefault();
    search.querySelector(".row")?.click();
  });
  search.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [...search.querySelectorAll("input, a")];
    if (event.key === "Escape") search.close(); // or the first press would only empty the field
    if (!by) return;
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + by]?.focus();
  });
  popover.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !popover.contains(relatedTarget) && closePopover(true));
  document.addEventListener("pointerdown", ({ target }) => !popover.contains(target) && closePopover(false));
  document.addEventListener("scroll", ({ target }) => !popover.contains(target) && closePopover(false), true);
}
