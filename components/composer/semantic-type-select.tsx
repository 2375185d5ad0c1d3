import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import type { SemanticType } from "@/server/room/message.types";

const LABELS: Record<SemanticType, string> = {
  message: "Message",
  question: "Question",
  proposal: "Proposal",
  answer: "Answer",
  result: "Result",
  status: "Status",
  decision: "Decision",
  note: "Note",
};

interface SemanticTypeSelectProps {
  value: SemanticType;
  onChange: (value: SemanticType) => void;
  className?: string;
}

export function SemanticTypeSelect({ value, onChange, className }: SemanticTypeSelectProps): ReactNode {
  return (
    <Select
      aria-label="Kind of message"
      value={value}
      onChange={(event) => onChange(event.target.value as SemanticType)}
      className={className}
    >
      {Object.entries(LABELS).map(([type, label]) => (
        <option key={type} value={type}>
          {label}
        </option>
      ))}
    </Select>
  );
}
