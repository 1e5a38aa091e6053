# Ranges, as [provider, [lowest, highest USD a card-hour]]. The article dates them only as mid-2026.
- source: clusterbid
  date: "2026"
  offers:
    h100-sxm: [[clusterbid, [1.03, 2.50]]]
    h200-sxm: [[clusterbid, [1.50, 2.50]]]
    mi325x: [[clusterbid, [0.90, 1.50]]]
