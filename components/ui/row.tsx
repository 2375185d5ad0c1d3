import type { ReactNode } from "react";

interface RowProps {
  label: string;
  icon?: ReactNode;
  /** Shown beside the label. */
  badge?: ReactNode;
  controls?: ReactNode;
  /** The details under the label. */
  children: ReactNode;
}

/** One member, invitation or token in a list, with the controls that act on it. */
export function Row({ label, icon, badge, controls, children }: RowProps): ReactNode {
  return (
    <li aria-label={label} className="flex gap-3 py-3.5 first:pt-0 last:pb-0">
      {icon}
      <div className="flex min-w-0 grow flex-wrap items-center gap-2">
        <div className="min-w-0 grow basis-56 overflow-clip wrap-anywhere">
          <p className="flex items-center gap-2 text-sm">
            <bdi className="font-semibold">{label}</bdi> {badge}
          </p>
          <div className="text-muted text-xs/5">{children}</div>
        </div>
        {controls}
      </div>
    </li>
  );
}
