// Outlines in Web Mercator, with the world as the unit square, and the canvas layer that paints them.

import { GridLayer } from "./vendor/leaflet.js";

export const TILE_PX = 256;
const EQUATOR_KM = 40075;
// Points nearer together than this on the screen are drawn as one.
const FINEST_PX = 1.2;

export function project(lon, lat) {
  const radians = (Math.max(-85.0511, Math.min(lat, 85.0511)) * Math.PI) / 180;
  return [lon / 360 + 0.5, 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI)];
}

export const kmInUnits = (km, lat) => km / (EQUATOR_KM * Math.max(Math.cos((lat * Math.PI) / 180), 0.1));
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** The rings or lines of a GeoJSON geometry, each with its bounds. */
export function outlines(geometry) {
  if (!geometry) return [];
  const { type, coordinates } = geometry;
  const lines = type === "LineString" ? [coordinates] : type === "MultiPolygon" ? coordinates.flat() : coordinates;
  return lines.map((line) => {
    const shape = { points: new Float32Array(line.length * 2), left: 1, top: 1, right: 0, bottom: 0 };
    line.forEach(([lon, lat], index) => {
      const [x, y] = project(lon, lat);
      shape.points[index * 2] = x;
      shape.points[index * 2 + 1] = y;
      shape.left = Math.min(shape.left, x);
      shape.right = Math.max(shape.right, x);
      shape.top = Math.min(shape.top, y);
      shape.bottom = Math.max(shape.bottom, y);
    });
    return shape;
  });
}

/** One tile's canvas, drawn on in world units. */
class Tile {
  constructor(canvas, { x, y, z }) {
    this.zoom = z;
    this.scale = TILE_PX * 2 ** z;
    this.left = x * TILE_PX;
    this.top = y * TILE_PX;
    const ratio = Math.min(Math.ceil(devicePixelRatio), 2);
    canvas.width = canvas.height = TILE_PX * ratio;
    this.context = canvas.getContext("2d");
    this.context.scale(ratio, ratio);
    this.context.lineJoin = "bevel";
  }

  #touches(left, top, right, bottom) {
    const { scale } = this;
    if (right * scale < this.left - 2 || left * scale > this.left + TILE_PX + 2) return false;
    return bottom * scale > this.top - 2 && top * scale < this.top + TILE_PX + 2;
  }

  trace(shapes) {
    const { context, scale } = this;
    context.beginPath();
    for (const { points, left, top, right, bottom } of shapes) {
      if (!this.#touches(left, top, right, bottom)) continue;
      let lastX = points[0] * scale - this.left;
      let lastY = points[1] * scale - this.top;
      context.moveTo(lastX, lastY);
      for (let i = 2; i < points.length; i += 2) {
        const x = points[i] * scale - this.left;
        const y = points[i + 1] * scale - this.top;
        if (Math.abs(x - lastX) + Math.abs(y - lastY) < FINEST_PX && i < points.length - 2) continue;
        context.lineTo((lastX = x), (lastY = y));
      }
    }
    return this;
  }

  circle([x, y], radius) {
    this.context.beginPath();
    for (const copy of [x - 1, x, x + 1]) {
      if (!this.#touches(copy - radius, y - radius, copy + radius, y + radius)) continue;
      const [centreX, centreY] = [copy * this.scale - this.left, y * this.scale - this.top];
      this.context.moveTo(centreX + radius * this.scale, centreY);
      this.context.arc(centreX, centreY, radius * this.scale, 0, 2 * Math.PI);
    }
    return this;
  }

  fill(fillStyle, globalAlpha = 1) {
    Object.assign(this.context, { fillStyle, globalAlpha }).fill();
    return this;
  }

  stroke(strokeStyle, lineWidth, globalAlpha = 1) {
    Object.assign(this.context, { strokeStyle, lineWidth, globalAlpha }).stroke();
    return this;
  }
}

/** A layer whose tiles are painted by `paint(tile)`. Repainting keeps the tiles in place, so nothing flickers. */
export function paintedLayer(paint, options) {
  const layer = new GridLayer({ updateWhenZooming: false, updateWhenIdle: false, keepBuffer: 1, ...options });
  const canvases = new Map();
  layer.createTile = (position) => {
    const canvas = document.createElement("canvas");
    canvases.set(canvas, position);
    paint(new Tile(canvas, position));
    return canvas;
  };
  layer.on("tileunload", ({ tile }) => canvases.delete(tile));
  layer.repaint = () => canvases.forEach((position, canvas) => paint(new Tile(canvas, position)));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", layer.repaint);
  return layer;
}
