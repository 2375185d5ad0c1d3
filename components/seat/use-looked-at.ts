import useLocalStorageState from "use-local-storage-state";

interface Looks {
  last: number;
  before: number;
}

interface LookedAt {
  /** The latest version before the newest that the person has seen, or 0. */
  known: number;
  lookAt: (version: number) => void;
}

/** Two looks are kept, so that what changed stays on screen once it has been seen, and after a reload. */
export function useLookedAt(seatId: string, newest: number): LookedAt {
  const [looks, setLooks] = useLocalStorageState<Looks | undefined>(`parlour:looked:${seatId}`);
  const { last, before } = looks ?? { last: 0, before: 0 };
  return {
    known: last < newest ? last : before,
    lookAt(version) {
      if (version > last) setLooks({ last: version, before: last });
    },
  };
}
