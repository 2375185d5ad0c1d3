/** The types of notice. A delivery stores only its type, and its text is written when it is sent. */
export const NOTICES = {
  asked: "notice.asked",
  comments: "notice.comments",
  stuck: "notice.stuck",
  vote: "notice.vote",
  arrived: "notice.arrived",
  deadline: "notice.deadline",
  agreed: "notice.agreed",
  closed: "notice.closed",
  code: "notice.code",
} as const;
