type LiarsBid = {
  quantity: number;
  face: number;
};

interface LiarsShowdown {
  hands: number[][];
  bid: LiarsBid & { seat: number };
  challenger: number;
  found: number;
  loser: number;
}

interface LiarsDice {
  position: {
    hands: (number[] | null)[];
    counts: number[];
    bid: (LiarsBid & { seat: number }) | null;
    earlier_bids: (LiarsBid & { seat: number })[];
    turn: number | null;
    wild_ones: boolean;
    showdown: LiarsShowdown | null;
  };
  action: ({ type: "bid" } & LiarsBid) | { type: "challenge" };
  event: EventsOf<{
    "bid-challenged": LiarsBid & { seat: number; bidder: number; hands: number[][]; found: number; loser: number };
    "bid-made": LiarsBid & { seat: number };
  }>;
  options: Fields;
}
