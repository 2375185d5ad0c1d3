import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/room/room-wording";
import { Setting } from "@/components/ui/setting";
import type { AppView, DayOfUsage } from "@/server/apps/app.types";

const totalOf = ({ inputTokens, outputTokens }: DayOfUsage): number => inputTokens + outputTokens;

function Chart({ days }: { days: DayOfUsage[] }): ReactNode {
  const most = Math.max(...days.map(totalOf));
  const height = (tokens: number): { height: string } => ({ height: `${(100 * tokens) / (most || 1)}%` });
  return (
    <div role="img" aria-label={`Tokens by day. The busiest took ${formatCount(most)}.`} className="text-muted text-xs">
      <div className="flex items-center gap-4 pb-1.5">
        <span className="me-auto tabular-nums">{formatCount(most)}</span>
        <span className="flex items-center gap-1.5">
          <span className="bg-accent size-2.5 rounded-xs" /> Input
        </span>
        <span className="flex items-center gap-1.5">
          <span className="bg-edge size-2.5 rounded-xs" /> Output
        </span>
      </div>
      <div className="border-b-edge flex h-44 gap-0.5 border-y sm:gap-1">
        {days.map((day) => (
          <div
            key={day.day}
            title={`${day.day}: ${countOf(totalOf(day), "token")}`}
            className="hover:bg-well flex flex-1 flex-col justify-end"
          >
            <div className="bg-edge rounded-t-xs" style={height(day.outputTokens)} />
            <div className="bg-accent" style={height(day.inputTokens)} />
          </div>
        ))}
      </div>
      <div className="flex justify-between pt-1.5">
        <span>{days[0]?.day}</span>
        <span>Today</span>
      </div>
    </div>
  );
}

export function Usage({ app, days }: { app: AppView; days: DayOfUsage[] }): ReactNode {
  const { tokensThisMonth, monthlyTokens, chargedTo } = app;
  const used = days.filter(({ calls }) => calls > 0).reverse();
  const share = monthlyTokens ? Math.min(1, tokensThisMonth / monthlyTokens) : 1;
  return (
    <>
      <Setting
        title="This month"
        about={
          <>
            Charged to <bdi>{chargedTo}</bdi>, who made the app. Days and months are those of UTC.
          </>
        }
      >
        <p className="text-muted text-sm">
          <span className="text-ink font-serif text-4xl">{formatCount(tokensThisMonth)}</span>{" "}
          {monthlyTokens === null ? "tokens, with no budget" : `of ${countOf(monthlyTokens, "token")}`}
        </p>
        {monthlyTokens !== null && (
          <div aria-hidden className="bg-rule h-2 overflow-clip rounded-full">
            <div className={share < 1 ? "bg-accent h-full" : "bg-danger h-full"} style={{ width: `${100 * share}%` }} />
          </div>
        )}
      </Setting>
      <Setting
        title="The last 30 days"
        about="Every answered call counts, also one whose move was held back or malformed."
      >
        <Chart days={days} />
        {used.length > 0 && (
          <table className="text-end text-sm tabular-nums">
            <thead className="text-muted text-xs">
              <tr className="*:pb-1.5 *:text-end *:font-medium *:first:text-start">
                <th>Day</th>
                <th>Calls</th>
                <th>Input</th>
                <th>Output</th>
              </tr>
            </thead>
            <tbody>
              {used.map(({ day, calls, inputTokens, outputTokens }) => (
                <tr key={day} className="border-t *:py-1.5">
                  <td className="text-start">{day}</td>
                  <td>{formatCount(calls)}</td>
                  <td>{formatCount(inputTokens)}</td>
                  <td>{formatCount(outputTokens)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Setting>
    </>
  );
}
