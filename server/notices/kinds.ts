/** The types of a seat's deliveries. None carries data: each is put into words as it is sent. */
export const NOTICES = {
  asked: "notice.asked",
  stuck: "notice.stuck",
  vote: "notice.vote",
  arrived: "notice.arrived",
  agreed: "notice.agreed",
  closed: "notice.closed",
  code: "notice.code",
} as const;
