/**
 * Where everything on a board goes. The drawing and the buttons over it share these figures.
 * A board is a grid of panels: nine in Ultimate, one for each layer in Qubic, else one.
 */

/** The side of a cell, in the units of every figure here. */
export const CELL = 100;

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {index: number, columns: number, rows: number, padding: number}} Panel
 * @typedef {object} Spot a cell's place
 * @property {Cell} cell
 * @property {number} x of its centre
 * @property {number} y
 * @property {Panel} panel
 * @property {number} row its indices in a position's `board`
 * @property {number} column
 * @typedef {ReturnType<typeof layOut>} Layout
 * @typedef {Pick<Shape, "family" | "width" | "height" | "layers">} Dimensions
 */

/** @param {Dimensions} shape */
function panelling({ family, width, height, layers }) {
  const plain = { across: 1, columns: width, rows: height, padding: 14, gap: 0, caption: 0 };
  if (family === "ultimate")
    return { ...plain, across: 3, columns: 3, rows: 3, padding: 6, gap: 16 };
  if (layers > 1) return { ...plain, across: 2, padding: 6, caption: 48 };
  return plain;
}

/**
 * @param {Dimensions} shape
 * @returns {Panel[]}
 */
function placePanels(shape) {
  const { across, columns, rows, padding, gap, caption } = panelling(shape);
  const width = columns * CELL + 2 * padding;
  const height = rows * CELL + 2 * padding;
  return Array.from({ length: across * across }, (_, index) => {
    // Panels with captions stand further apart sideways too, which keeps the whole square.
    const x = (index % across) * (width + gap + across * caption);
    const y = Math.floor(index / across) * (height + gap + caption) + caption;
    return { index, x, y, width, height, columns, rows, padding };
  });
}

/**
 * @param {Dimensions} shape
 * @param {Panel} panel
 * @param {number} down the cell's row on the screen
 * @param {number} along the cell's column on the screen
 * @returns {Spot}
 */
function placeCell({ height, layers }, panel, down, along) {
  const layered = layers > 1;
  const column = layered ? along % panel.columns : along;
  const name = `${String.fromCharCode(97 + column)}${height - (down % height)}`;
  return {
    cell: layered ? `${panel.index + 1}:${name}` : name,
    x: panel.x + panel.padding + ((along % panel.columns) + 0.5) * CELL,
    y: panel.y + panel.padding + ((down % panel.rows) + 0.5) * CELL,
    panel,
    row: layered ? panel.index * height + (down % height) : down,
    column,
  };
}

/** @param {Dimensions} shape */
export function layOut(shape) {
  const { across, columns, rows } = panelling(shape);
  const panels = placePanels(shape);
  const grid = Array.from({ length: across * rows }, (_, down) =>
    Array.from({ length: across * columns }, (_, along) => {
      const panel = panels[Math.floor(down / rows) * across + Math.floor(along / columns)];
      return placeCell(shape, panel, down, along);
    }),
  );
  const last = panels[panels.length - 1];
  const spots = new Map(grid.flat().map((spot) => [spot.cell, spot]));
  return {
    width: last.x + last.width,
    height: last.y + last.height,
    panels,
    /** The cells as they stand on the screen, in rows from the top. */
    grid,
    /** @param {Cell} cell */
    spot(cell) {
      const spot = spots.get(cell);
      if (!spot) throw new Error(`${cell} is not on this board`);
      return spot;
    },
  };
}
