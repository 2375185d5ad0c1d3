import type { ReactNode } from "react";
import { FileName } from "@/components/files/file-name";
import type { Attachment } from "@/server/room/log/attachments";

const onlyIn = (files: Attachment[], others: Attachment[]): Attachment[] =>
  files.filter(({ name, sha256 }) => !others.some((other) => other.name === name && other.sha256 === sha256));

/** The files that one version has and the other lacks. */
export function FileChanges({ before = [], after = [] }: { before?: Attachment[]; after?: Attachment[] }): ReactNode {
  const [removed, added] = [onlyIn(before, after), onlyIn(after, before)];
  if (removed.length + added.length === 0) return null;
  return (
    <ul aria-label="Changes to the files" className="mt-3 text-sm">
      {removed.map(({ id, name }) => (
        <li key={id} className="text-danger">
          File taken out: <FileName name={name} className="line-through" />
        </li>
      ))}
      {added.map(({ id, name }) => (
        <li key={id} className="text-good">
          File put in: <FileName name={name} className="underline" />
        </li>
      ))}
    </ul>
  );
}
