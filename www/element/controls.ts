// Turns mouse, touch and keyboard into what the user means. Places are in CSS pixels from the top left.
import type { Gesture } from "#view";

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;
const KEY_PIXELS = 24;
const ARROWS: Record<string, Place> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_KEYS: Record<string, number> = { "+": 0.2, "=": 0.2, "-": -0.2 };

type Place = [number, number];

const scaled = ([x, y]: Place, factor: number): Place => [x * factor, y * factor];

export interface Actions {
  /** Whether the camera takes gestures. If not, the wheel and the arrows scroll the page. */
  movable(): boolean;
  /** A zoom holds `at` still. */
  move(gesture: Gesture, at?: Place): void;
  pick(at?: Place): void;
  center(at: Place): void;
  /** Other keys, by `KeyboardEvent.key`. */
  keys: Record<string, () => void>;
}

/** The listeners are the surface's own, and go with it. */
export function control(surface: HTMLElement, actions: Actions): void {
  const pointers = new Map<number, Place>();
  let travel = 0;
  const placeOf = (event: MouseEvent): Place => [event.offsetX, event.offsetY];

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    travel = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, placeOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    const drag: Place = [to[0] - from[0], to[1] - from[1]];
    travel = Math.max(travel, Math.hypot(...drag));
    if (travel < SLOP) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((place) => place !== to);
    if (other) {
      const gap = (place: Place) => Math.hypot(place[0] - other[0], place[1] - other[1]) || 1;
      const middle: Place = [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2];
      actions.move({ pan: scaled(drag, 0.5), zoom: Math.log(gap(to) / gap(from)) }, middle);
    } else {
      actions.move(event.shiftKey || event.buttons > 1 ? { pan: drag } : { orbit: drag });
    }
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < SLOP && event.button === 0) actions.pick(placeOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("dblclick", (event) => actions.center(placeOf(event)));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  const wheel = (event: WheelEvent) => {
    if (!actions.movable()) return;
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl, in small steps.
    const perUnit = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015;
    actions.move({ zoom: Math.min(Math.max(-event.deltaY * perUnit, -1), 1) }, placeOf(event));
  };
  surface.addEventListener("wheel", wheel, { passive: false });

  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const drag = ARROWS[event.key] && scaled(ARROWS[event.key], KEY_PIXELS);
    if (drag && actions.movable()) actions.move(event.shiftKey ? { pan: drag } : { orbit: drag });
    else if (event.key in ZOOM_KEYS) actions.move({ zoom: ZOOM_KEYS[event.key] });
    else if (event.key === "Enter") actions.pick();
    else if (event.key in actions.keys) actions.keys[event.key]();
    else return;
    event.preventDefault();
  });
}
