import { Fragment, type ReactNode } from "react";

/** "Ada, Bo and Cy", each set apart, so that one name with a comma in it does not pass for two. */
export function Names({ names }: { names: string[] }): ReactNode {
  return names.map((name, index) => (
    <Fragment key={index}>
      {index > 0 && (index === names.length - 1 ? " and " : ", ")}
      <bdi translate="no" className="text-ink font-semibold">
        {name}
      </bdi>
    </Fragment>
  ));
}
