"use strict";
// What the reader has done. Where the browser blocks storage, it lasts until the page is closed.
// All the scripts are joined into one. Whatever they insert as markup was escaped when the page was written.

const byId = (id) => document.getElementById(id);
const read = (element, key) => JSON.parse(element.dataset[key] ?? "null");
const unsaved = new Map();

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Returns whether it will outlast the page.
function keep(key, value) {
  try {
    localStorage.setItem(`pac-explorer ${key}`, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

function kept(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`pac-explorer ${key}`));
  } catch {
    return null;
  }
}
