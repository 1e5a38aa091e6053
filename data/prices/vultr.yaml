# Vultr's spot prices, laid out as in spot.yaml. All were out of stock, so they enter no median.
- source: rental_dataset
  date: 2026-10-31
  offers:
    h100-unspecified: [[vultr, 2.30, 8]]
    b200: [[vultr, 3.20, 8]]
    mi325x: [[vultr, 2.00, 8]]
    mi355x: [[vultr, 2.59, 8]]
