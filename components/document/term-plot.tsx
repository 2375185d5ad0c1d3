import type { ReactNode } from "react";
import { speakerStyle } from "@/components/room/speaker-style";
import type { Value } from "@/server/room/terms/terms";
import { formatValue, type Bidder, type TermView } from "./offers";

const SHAPES = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.5-3.5h7v7h-7z", "M0-4.5L4.5 4h-9z", "M0-5L5 0L0 5L-5 0z"];
const NUMBERS_HEIGHT_PX = 96;
const OPTION_HEIGHT_PX = 26;

function Shape({ place }: Pick<Bidder, "place">): ReactNode {
  return <path d={SHAPES[place % SHAPES.length]} className="fill-(--voice)" />;
}

export function BidderMark({ bidder }: { bidder: Bidder }): ReactNode {
  return (
    <svg aria-hidden viewBox="-6 -6 12 12" style={speakerStyle(bidder.color)} className="voiced size-3 shrink-0">
      <Shape place={bidder.place} />
    </svg>
  );
}

interface Scale {
  ticks: Value[];
  heightPx: number;
  /** A value's distance from the top, as a percentage. */
  at: (value: Value | undefined) => string;
}

/** A number's scale spans only what was offered. Over the term's whole range, close offers would overlap. */
function scaleOf(term: TermView, shown: (Value | undefined)[]): Scale {
  if ("options" in term) {
    const { options } = term;
    const at = (value: Value | undefined): string =>
      `${(100 * options.indexOf(String(value))) / (options.length - 1)}%`;
    return { ticks: options, heightPx: OPTION_HEIGHT_PX * (options.length - 1), at };
  }
  const numbers = shown.filter((value) => typeof value === "number");
  const span = new Set(numbers).size > 1 ? numbers : [term.min, term.max];
  const [low, high] = [Math.min(...span), Math.max(...span)];
  return {
    ticks: [high, low],
    heightPx: NUMBERS_HEIGHT_PX,
    at: (value) => `${(100 * (high - Number(value))) / (high - low)}%`,
  };
}

interface TermPlotProps {
  term: TermView;
  bidders: Bidder[];
  /** The versions at the two ends. */
  span: [first: number, last: number];
  limit?: number;
}

export function TermPlot({ term, bidders: everyone, span: [first, last], limit }: TermPlotProps): ReactNode {
  // An older offer has no value for a figure that was marked as a term later.
  const bidders = everyone
    .map((bidder) => ({ ...bidder, offers: bidder.offers.filter(({ values }) => Object.hasOwn(values, term.key)) }))
    .filter(({ offers }) => offers.length > 0);
  const offered = bidders.flatMap(({ offers }) => offers.map(({ values }) => values[term.key]));
  const { ticks, heightPx, at } = scaleOf(term, [...offered, limit]);
  const across = (version: number): string => `${first === last ? 50 : 3 + (94 * (version - first)) / (last - first)}%`;
  const courses = bidders.map(({ name, offers }) => {
    const [opening, latest] = [offers[0], offers.at(-1)].map((offer) => formatValue(offer?.values[term.key], term));
    return `${name} began at ${opening} and is at ${latest}.`;
  });
  return (
    <figure className="min-w-0">
      <figcaption className="flex flex-wrap items-baseline justify-between gap-x-3 text-sm">
        <span className="min-w-0 wrap-anywhere">
          <bdi className="font-semibold">{term.key}</bdi>{" "}
          {"unit" in term && <bdi className="text-muted text-xs">{term.unit}</bdi>}
        </span>
        {limit !== undefined && (
          <span className="text-danger text-xs">
            <span
              aria-hidden
              className="me-1.5 inline-block w-4 border-t-2 border-dashed border-current align-middle"
            />
            Your limit: {formatValue(limit, term)}
          </span>
        )}
      </figcaption>
      <div
        role="img"
        aria-label={`Offers for ${term.key}. ${courses.join(" ")}`}
        className="mt-4 grid grid-cols-[4.5rem_minmax(0,1fr)] gap-x-2 gap-y-2"
      >
        <div className="text-muted relative text-end text-xs tabular-nums">
          {ticks.map((tick) => (
            <bdi
              key={tick}
              title={formatValue(tick)}
              style={{ top: at(tick) }}
              className="absolute inset-x-0 -translate-y-1/2 truncate"
            >
              {formatValue(tick)}
            </bdi>
          ))}
        </div>
        <svg height={heightPx} className="w-full overflow-visible">
          {ticks.map((tick) => (
            <line key={tick} x2="100%" y1={at(tick)} y2={at(tick)} className="stroke-rule" />
          ))}
          {limit !== undefined && (
            <line
              x2="100%"
              y1={at(limit)}
              y2={at(limit)}
              strokeDasharray="5 4"
              className="stroke-danger stroke-[1.5]"
            />
          )}
          {bidders.map(({ id, name, color, place, offers }) => (
            <g key={id} style={speakerStyle(color)} className="voiced">
              {offers.map(({ version, agreed, values }, index) => {
                const [x, y, earlier] = [across(version), at(values[term.key]), offers[index - 1]];
                return (
                  <g key={version}>
                    <title>{`Version ${version}, by ${name}: ${formatValue(values[term.key], term)}`}</title>
                    {earlier && (
                      <line
                        x1={across(earlier.version)}
                        y1={at(earlier.values[term.key])}
                        x2={x}
                        y2={y}
                        className="stroke-(--voice) stroke-[1.5]"
                      />
                    )}
                    <svg x={x} y={y} className="overflow-visible">
                      {agreed && <circle r={9} className="stroke-good fill-none stroke-[1.5]" />}
                      <Shape place={place} />
                    </svg>
                  </g>
                );
              })}
            </g>
          ))}
        </svg>
        <p className="text-muted col-start-2 flex justify-between text-[0.6875rem] [&>:only-child]:mx-auto">
          <span>Version {first}</span>
          {last > first && <span>{last}</span>}
        </p>
      </div>
    </figure>
  );
}
