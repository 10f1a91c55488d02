// The address of each view, so that Back, Forward and a reload lead where she was.

export const TABS = ["table", "counts", "topics", "curves"];

/** `key` is a topic's: the one whose table is on show or, in the topics view, the one that is selected. */
const hashOf = ({ view, key }) => (view === "start" ? "#" : `#${view}${key && `/${key}`}`);

export function currentRoute() {
  const [, view, key = ""] = location.hash.match(/^#(\w+)(?:\/(\d+(?:\.\d+)*))?$/) ?? [];
  return { view: TABS.includes(view) ? view : "start", key };
}

export function pushRoute(route) {
  if (hashOf(route) !== hashOf(currentRoute())) history.pushState(null, "", hashOf(route));
}

export const replaceRoute = (route) => history.replaceState(null, "", hashOf(route));
