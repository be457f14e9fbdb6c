// The library: `score()` everywhere, and the elements where there is a DOM.
export {};
