export const keyIn = (seatUrl: string): string => seatUrl.slice(seatUrl.lastIndexOf("/") + 1);

export const seatPath = (seatKey: string): string => `/seat/${seatKey}`;
