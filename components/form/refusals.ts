/** The label of each field on show, by its name, which is its path in the procedure's input. */
export type Labels = ReadonlyMap<string, string>;

/** The field that holds what a path such as `request.body.blockers.2` points at. */
export function fieldAt(path: string | undefined, labels: Labels): string | undefined {
  const holders = [...labels.keys()].filter((name) => `.${path}.`.includes(`.${name}.`));
  return holders.sort((a, b) => b.length - a.length)[0];
}

/** `request.body.next_actions.0` becomes “next actions 1”. */
function inWords(path: string): string {
  const steps = path.replace(/^request\.(body\.)?/, "").split(".");
  const words = steps.map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : step)).join(" ");
  return words.replaceAll("_", " ").replace(/(?<=[a-z])[A-Z]/g, (initial) => ` ${initial.toLowerCase()}`);
}

/** Replaces the API's field names in a message with the page's labels. The field `under` is called “This”. */
export function relabelled(message: string, labels: Labels, under?: string): string {
  return message.replace(/`([\w.]+)`/g, (_, path: string, position: number) => {
    const name = fieldAt(path, labels) ?? [...labels.keys()].find((each) => each.endsWith(`.${path}`));
    if (name && name === under && position === 0) return "This";
    return `“${labels.get(name ?? "") ?? inWords(path)}”`;
  });
}
