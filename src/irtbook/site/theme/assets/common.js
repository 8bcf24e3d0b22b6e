// Helpers for the theme's other scripts. The global `words` holds the theme's phrases in the
// course's language. It comes from words.js, which the build writes.

// Returns the phrase for this key, with each {field} filled in.
const say = (key, fields) => words[key].replace(/\{(\w+)\}/g, (_, name) => fields[name]);

// Returns a new element with these properties and children.
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Loads a script. The site stores data as scripts, because a page opened from disk cannot fetch a file.
const loadScript = (src) =>
  new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
