import type { ReactNode } from "react";
import { formatCount } from "@/components/room/room-wording";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import type { HolderUsage, Overview } from "@/server/operator/operator.types";
import { formatBytes, formatLimit } from "@/server/platform/byte-sizes";

const NEARLY_FULL = 0.9;

export function Totals({ overview }: { overview: Overview }): ReactNode {
  const { total, databaseBytes, disk, clientDailyBytes } = overview;
  const figures = {
    Rooms: formatCount(total.rooms),
    Organizations: formatCount(total.organizations),
    Accounts: formatCount(total.accounts),
    "Tokens this month": formatCount(total.tokensThisMonth),
    Database: formatBytes(databaseBytes),
    ...(disk && { "Free disk": formatBytes(disk.freeBytes) }),
  };
  return (
    <Setting title="In all" about="These pages show counts and sizes, and nothing that was said in any room.">
      {disk?.floor && disk.freeBytes < disk.floor ? (
        <Notice tone="danger" title="The disk is below its floor">
          Nothing new is stored until {formatLimit(disk.floor)} are free.
        </Notice>
      ) : null}
      <dl className="grid grid-cols-2 gap-x-6 gap-y-4 sm:grid-cols-3">
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-serif text-3xl">{figure}</dd>
          </div>
        ))}
      </dl>
      <p className="text-muted text-sm">
        {clientDailyBytes === null
          ? "No limit is set on what a client stores in a day."
          : `A client may store ${formatLimit(clientDailyBytes)} a day.`}{" "}
        {disk &&
          (disk.floor === null
            ? "No floor of free disk is set."
            : `The floor of free disk is ${formatLimit(disk.floor)}.`)}
      </p>
    </Setting>
  );
}

function Stored({ bytes, quota }: HolderUsage): ReactNode {
  if (quota === null) return formatBytes(bytes);
  return (
    <>
      <span className={bytes >= quota * NEARLY_FULL ? "text-danger font-semibold" : undefined}>
        {formatBytes(bytes)}
      </span>{" "}
      <span className="text-muted">of {formatLimit(quota)}</span>
    </>
  );
}

export function Holdings({ overview: { holdings, total, tokensOfDeleted } }: { overview: Overview }): ReactNode {
  const unlisted = total.organizations - (holdings.length - 1);
  return (
    <Setting title="Who uses what" about="An organization’s share includes its apps. Tokens are this month’s, in UTC.">
      <table className="text-end text-sm tabular-nums">
        <thead className="text-muted text-xs">
          <tr className="*:ps-3 *:pb-1.5 *:text-end *:font-medium *:first:ps-0 *:first:text-start">
            <th>Holder</th>
            <th>Rooms</th>
            <th>Stored</th>
            <th>Tokens</th>
          </tr>
        </thead>
        <tbody>
          {holdings.map((holding) => (
            <tr key={holding.organizationId} className="border-t *:py-1.5 *:ps-3 *:first:ps-0">
              <th scope="row" className="text-start font-medium wrap-anywhere">
                {holding.organizationId ? <bdi>{holding.name}</bdi> : <i className="text-muted">All guests</i>}
              </th>
              <td>{formatCount(holding.rooms)}</td>
              <td>
                <Stored {...holding} />
              </td>
              <td>{formatCount(holding.tokensThisMonth)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {tokensOfDeleted > 0 && (
        <p className="text-muted text-sm">
          Tokens of apps and organizations that are gone: {formatCount(tokensOfDeleted)}.
        </p>
      )}
      {unlisted > 0 && <p className="text-muted text-sm">Smaller organizations not listed: {formatCount(unlisted)}.</p>}
    </Setting>
  );
}
