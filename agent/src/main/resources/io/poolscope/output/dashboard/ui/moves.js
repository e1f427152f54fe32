// Which elements of a list can stay where they are while the others move around them.

/**
 * The longest run of old places that is in order, as indexes of the list.
 * @param {number[]} oldPlaces For each element, or -1 for a new one.
 * @param {number} pinned The index of one that must stay, or -1.
 */
export function staying(oldPlaces, pinned) {
  /** @type {number[]} For each length, the index at which the best run of that length ends. */
  const ends = [];
  /** @type {number[]} */
  const previous = [];
  oldPlaces.forEach((place, index) => {
    const passesPinned = pinned >= 0 && index < pinned !== place < oldPlaces[pinned];
    if (place < 0 || passesPinned) {
      return;
    }
    let length = ends.length;
    while (length > 0 && oldPlaces[ends[length - 1]] > place) {
      length--;
    }
    previous[index] = length > 0 ? ends[length - 1] : -1;
    ends[length] = index;
  });
  const run = new Set();
  for (let index = ends.at(-1) ?? -1; index >= 0; index = previous[index]) {
    run.add(index);
  }
  return run;
}
