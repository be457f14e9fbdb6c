export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** The next animation frame. A hidden tab has none, so a timer stands in. */
export function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 250);
  });
}
