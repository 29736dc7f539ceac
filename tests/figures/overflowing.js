// Goes through every page, before and after its answer, and every slide. Returns what does not fit or cannot be read.
const faults = [];

function look(where) {
  const view = main.querySelector(":scope > :not([hidden])");
  const cutOff = [main, ...view.querySelectorAll(".words, .results, .displayed, .math, .display, .chain, .table, figure")];
  const wide = cutOff.filter((each) => each.scrollWidth > each.clientWidth + 2 && each.clientWidth);
  const tall = slideNumber && isWide() ? [main, view.querySelector(".words")].filter((each) => each.scrollHeight > each.clientHeight + 2) : [];
  for (const each of wide) faults.push(`${where}: ${each.className || each.tagName} is ${each.scrollWidth - each.clientWidth} too wide`);
  for (const each of tall) faults.push(`${where}: ${each.className || each.tagName} is too tall`);
  for (const svg of view.querySelectorAll("figure svg")) {
    if (svg.getBoundingClientRect().height && svg.getScreenCTM().a < 0.42) faults.push(`${where}: a picture is too small`);
  }
}

for (const page of pages) {
  show(page, 0);
  look(page.title);
  recorded(page).slides.forEach((_, place) => {
    show(page, place + 1);
    look(`${page.title}, slide ${place + 1}`);
  });
  show(page, 0);
  if (page.form) reveal(page);
  for (const tab of [...page.article.querySelectorAll(".tabs button"), null]) {
    tab?.click();
    look(`${page.title}, answered`);
  }
}
return faults;
