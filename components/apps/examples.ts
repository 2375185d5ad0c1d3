import type { Mandate } from "@/server/agents/bargainer/mandate";
import type { AgentRequest } from "@/server/apps/hosted-requests.types";
import type { Term } from "@/server/room/terms/terms";

export interface BriefedSide {
  name: string;
  brief: string;
  secrets: string[];
  /** Saved to the app when a room first needs it. */
  template: AgentRequest;
}

export interface MandatedSide {
  name: string;
  mandate: Mandate;
}

type ExampleSide = BriefedSide | MandatedSide;

export interface Example {
  title: string;
  goal: string;
  terms?: Term[];
  sides: [ExampleSide, ExampleSide];
}

/** The built-in bargainer makes this side's offers, so it needs no model. */
export const LEASE: Example = {
  title: "A lease, with terms and mandates",
  goal: "Agree on a lease for a flat of two rooms: the monthly rent, the deposit, and the first day.",
  terms: [
    { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
    { key: "deposit", unit: "EUR", min: 1000, max: 4000, step: 100 },
    { key: "start", options: ["1 March", "15 March", "1 April"] },
  ],
  sides: [
    {
      name: "Tenant",
      mandate: {
        rent: { want: "low", target: 1100, limit: 1400, weight: 3 },
        deposit: { want: "low", target: 1500, limit: 3500, weight: 1 },
        start: { scores: { "1 April": 1, "15 March": 0.7, "1 March": 0.3 }, weight: 1 },
      },
    },
    {
      name: "Landlord",
      mandate: {
        rent: { want: "high", target: 1550, limit: 1200, weight: 2 },
        deposit: { want: "high", target: 3600, limit: 2000, weight: 2 },
        start: { scores: { "1 March": 1, "15 March": 0.6, "1 April": 0.1 }, weight: 1 },
      },
    },
  ],
};

export const EXAMPLES: [Example, ...Example[]] = [
  {
    title: "A job offer",
    goal: "Agree on an offer for a senior backend engineer: yearly salary, remote days a week, and start date.",
    sides: [
      {
        name: "Hiring team",
        brief:
          "We aim for a salary of 128,000 and cannot go above 146,500. Two remote days are usual, and three are fine. " +
          "A start within six weeks matters most. Ask us before you offer a signing bonus.",
        secrets: ["146,500"],
        template: {
          key: "hiring-team",
          name: "Hiring team",
          instructions: "You speak for an employer. Be warm and concrete: this person may soon be a colleague.",
        },
      },
      {
        name: "Candidate",
        brief:
          "I hope for 150,000 and will not sign below 133,500. I need three remote days, and would give up some pay " +
          "for a fourth. My notice period is four weeks. Ask me before you fix the start date.",
        secrets: ["133,500"],
        template: {
          key: "candidate",
          name: "Candidate",
          instructions: "You speak for a job candidate. Be confident and friendly, and weigh the offer as a whole.",
        },
      },
    ],
  },
  {
    title: "A used piano",
    goal: "Agree on the sale of an upright piano: price, who moves it, and when.",
    sides: [
      {
        name: "Buyer",
        brief:
          "I would like to pay 1,800, and 2,350 is all that I have, moving included. I live on the ground floor and am in no hurry.",
        secrets: ["2,350"],
        template: {
          key: "buyer",
          name: "Buyer",
          instructions: "You buy on a marketplace. Ask about the condition before you talk about the price.",
        },
      },
      {
        name: "Seller",
        brief:
          "I am asking 2,600 and will take no less than 1,950. It was tuned in the spring and has one scratch on the lid. " +
          "It must be gone within three weeks. A mover costs about 200.",
        secrets: ["1,950"],
        template: {
          key: "seller",
          name: "Seller",
          instructions: "You sell on a marketplace. Be honest about faults, and firm about what the item is worth.",
        },
      },
    ],
  },
  LEASE,
];
