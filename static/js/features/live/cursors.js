import { HOST, Problem } from "../../core/protocol.js";
import { together } from "../../core/store.js";
import { element, icon, listen, part } from "../../ui/dom.js";
import { coordinateText, parseCoordinate } from "../../view/numbers.js";
import { pointIn } from "../../view/pointer.js";
import { titleOf } from "./handles.js";

/**
 * @import { Cursor, LiveRoom } from "../../client/room.js"
 * @import { Point } from "../../core/box.js"
 * @import { Member } from "../../core/protocol.js"
 * @import { Parts } from "../../editor/context.js"
 * @import { Camera } from "../../view/camera.js"
 */

/** A finger has no place once it is lifted, so its cursor stays for a moment. */
const LINGER_MS = 2000;
/** A guest's handle fades when their cursor rests, or a class would hide the board. */
const NAMED_MS = 5000;
/** In CSS pixels. Nearer than this to the right edge, a handle goes to the left of its arrow. */
const HANDLE_WIDTH = 140;

/**
 * Shows the others' cursors over the board, and tells them of this page's.
 * @param {Parts<"root" | "stage">} parts
 * @param {LiveRoom} room
 */
export function mountCursors({ root, stage }, room) {
  const { camera } = stage;
  const layer = part(root, "cursors");
  /** @type {Map<number, Marker>} */
  const markers = new Map();

  room.store.watch(["cursors", "members", "onBoard"], ({ cursors, members, onBoard }) => {
    const pointing = onBoard ? members.filter(({ id }) => cursors.has(id)) : [];
    for (const [id, marker] of markers) {
      if (pointing.some((member) => member.id === id)) continue;
      marker.element.remove();
      markers.delete(id);
    }
    for (const member of pointing) {
      const marker = markers.get(member.id) ?? new Marker(member, camera, layer);
      markers.set(member.id, marker);
      marker.moveTo(/** @type {Cursor} */ (cursors.get(member.id)));
    }
  });
  return together(
    camera.moved.listen(() => {
      for (const marker of markers.values()) marker.place({ glides: false });
    }),
    sendPointer(stage, room),
  );
}

/** One member's arrow and handle. */
class Marker {
  #camera;
  #isHost;
  /** @type {Cursor} */
  #cursor = ["0", "0"];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Member} member @param {Camera} camera @param {HTMLElement} layer */
  constructor(member, camera, layer) {
    this.#camera = camera;
    this.#isHost = member.id === HOST;
    this.element = element(
      "div",
      { class: "room-cursor", "data-colour": member.colour, "data-testid": "cursor" },
      icon("pointer"),
      element("span", {}, titleOf(member)),
    );
    layer.append(this.element);
  }

  /** @param {Cursor} cursor */
  moveTo(cursor) {
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    this.place({ glides: Boolean(this.element.style.translate) });
    this.element.classList.remove("resting");
    clearTimeout(this.#timer);
    if (!this.#isHost)
      this.#timer = setTimeout(() => this.element.classList.add("resting"), NAMED_MS);
  }

  /** @param {{glides: boolean}} how it must keep to its cell when the view moves */
  place({ glides }) {
    const { width, height } = this.#camera;
    const { x, y } = this.#point();
    this.element.hidden = !(x >= 0 && y >= 0 && x <= width && y <= height);
    this.element.classList.toggle("glides", glides);
    this.element.classList.toggle("leftwards", x > width - HANDLE_WIDTH);
    this.element.style.translate = `${x}px ${y}px`;
  }

  #point() {
    try {
      const [x, y] = this.#cursor.map(parseCoordinate);
      return this.#camera.pointOfPosition({ x, y });
    } catch (problem) {
      // Another page chose the numbers.
      if (!(problem instanceof Problem)) throw problem;
      return { x: -1, y: -1 };
    }
  }
}

/** @param {Parts<"stage">["stage"]} stage @param {LiveRoom} room */
function sendPointer(stage, room) {
  const { camera, canvas } = stage;
  /** Where a finger is, or has just been. @type {Point | null} */
  let finger = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let sent = "";

  function send() {
    const point = room.store.state.onBoard && (stage.pointer ?? finger);
    const position = point && camera.positionOf(point);
    /** @type {Cursor | null} */
    const cursor = position ? [coordinateText(position.x), coordinateText(position.y)] : null;
    if (String(cursor) !== sent) room.point(cursor);
    sent = String(cursor);
  }

  /** @param {Event} event */
  function touch(event) {
    if (!(event instanceof PointerEvent) || event.pointerType !== "touch" || !event.isPrimary)
      return;
    finger = pointIn(canvas, event);
    send();
    clearTimeout(timer);
    timer = setTimeout(() => {
      finger = null;
      send();
    }, LINGER_MS);
  }

  return together(
    stage.pointed.listen(send),
    room.store.watch(["onBoard"], send),
    listen(canvas, "pointerdown", touch),
    listen(canvas, "pointermove", touch),
    () => clearTimeout(timer),
  );
}
