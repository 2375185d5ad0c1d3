import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { useLandmark } from "@/components/ui/landmark";
import type { RoomView } from "@/server/room/room.types";
import { biddersOf, formatValue, type Bidder, type TermView } from "./offers";
import { BidderMark, TermPlot } from "./term-plot";
import { useVersions } from "./use-document";

function OfferTable({ terms, bidders }: { terms: TermView[]; bidders: Bidder[] }): ReactNode {
  const rows = bidders.flatMap(({ name, offers }) => offers.map((offer) => ({ name, ...offer })));
  return (
    <div role="group" aria-label="Every offer" tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-[0.8125rem] tabular-nums [&_:is(th,td)]:py-1.5 [&_:is(th,td)]:pe-4 [&_:is(th,td)]:text-start">
        <thead>
          <tr className="text-muted text-xs">
            <th scope="col">Version</th>
            <th scope="col">By</th>
            {terms.map(({ key }) => (
              <th key={key} scope="col">
                <bdi>{key}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows
            .sort((one, other) => one.version - other.version)
            .map(({ version, agreed, name, values }) => (
              <tr key={version} className="border-t">
                <th scope="row" className="font-normal whitespace-nowrap">
                  {version}
                  {agreed && <span className="text-good"> · agreed</span>}
                </th>
                <td>
                  <bdi>{name}</bdi>
                </td>
                {terms.map((term) => (
                  <td key={term.key}>
                    <bdi>{formatValue(values[term.key], term)}</bdi>
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

function OpenTerms({ terms }: { terms: TermView[] }): ReactNode {
  return (
    <dl className="flex flex-col gap-2 text-sm">
      {terms.map((term) => (
        <div key={term.key} className="flex justify-between gap-6 overflow-clip border-t pt-2 wrap-anywhere">
          <dt dir="auto" className="font-semibold">
            {term.key}
          </dt>
          <dd dir="auto" className="text-muted text-end">
            {"options" in term
              ? term.options.join(" · ")
              : `${formatValue(term.min)} to ${formatValue(term.max, term)}`}
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface OfferChartProps {
  room: RoomView;
  /** The seat's private limit for each term. Only a seat's own page has them. */
  limits?: Record<string, number>;
}

/** Charts each term's offers by party. It is never printed, since a printout could show a limit to the other side. */
export function OfferChart({ room, limits = {} }: OfferChartProps): ReactNode {
  const landmark = useLandmark("Offers");
  const { terms } = room;
  const { data: versions = [] } = useVersions(room);
  if (!terms) return null;
  const bidders = biddersOf(room, versions);
  const offers = versions.filter(({ values }) => values);
  const [first, last] = [offers[0], offers.at(-1)];
  const limitOf = new Map(Object.entries(limits));
  return (
    <section aria-label={landmark} className="@container flex flex-col gap-4 pt-2 print:hidden">
      <h3 className="eyebrow">{first ? "The offers so far" : "The terms to settle"}</h3>
      {first && last ? (
        <>
          <ul aria-label="Key" className="-mt-1 flex flex-wrap gap-x-4 gap-y-1 text-xs *:flex *:items-center *:gap-1.5">
            {bidders.map((bidder) => (
              <li key={bidder.id} className="min-w-0 overflow-clip wrap-anywhere">
                <BidderMark bidder={bidder} /> <bdi>{bidder.name}</bdi>
              </li>
            ))}
            {offers.some(({ agreed }) => agreed) && (
              <li className="text-good">
                <span className="size-3.5 rounded-full border-[1.5px] border-current" /> An agreed version
              </li>
            )}
          </ul>
          <div className="grid gap-x-8 gap-y-5 @xl:grid-cols-[repeat(auto-fit,minmax(16rem,1fr))]">
            {terms.map((term) => (
              <TermPlot
                key={term.key}
                {...{ term, bidders }}
                span={[first.version, last.version]}
                limit={limitOf.get(term.key)}
              />
            ))}
          </div>
          <Disclosure summary="Every offer, as a table">
            <OfferTable terms={terms} bidders={bidders} />
          </Disclosure>
        </>
      ) : (
        <OpenTerms terms={terms} />
      )}
    </section>
  );
}
