# The named price lists. `offers` is the file that a list draws on, and `provider` keeps that provider's alone.
# A provider has a list when it rents both vendors' GPUs on the same terms.
lists:
  on-demand: {title: median on-demand offers, kind: on-demand, offers: on-demand}
  spot: {title: median spot offers (which can be interrupted), kind: spot, offers: spot}
  committed: {title: reserved offers (term not stated), kind: committed, offers: committed}
  azure: {title: Azure's on-demand offers, kind: on-demand, offers: on-demand, provider: azure}
  crusoe: {title: Crusoe's on-demand offers, kind: on-demand, offers: on-demand, provider: crusoe}
  digitalocean: {title: DigitalOcean's on-demand offers, kind: on-demand, offers: on-demand, provider: digitalocean}
  oci: {title: Oracle Cloud's on-demand offers, kind: on-demand, offers: on-demand, provider: oci}
  runpod: {title: RunPod's on-demand offers, kind: on-demand, offers: on-demand, provider: runpod}
  vultr: {title: Vultr's spot offers (which can be interrupted), kind: spot, offers: spot, provider: vultr}
  clusterbid-spot:
    title: unverified midpoints of ClusterBid's spot ranges
    kind: spot
    offers: clusterbid-spot
    provider: clusterbid

# Offers that do not name the card's form. They never enter a median; a provider's own list may use one, and says so.
unspecified:
  h100-unspecified: h100-sxm

# `credit` is printed with every answer that uses the source.
sources:
  rental_dataset:
    credit: gpurentalprices.com (CC BY 4.0)
    where: >-
      GPU rental price data by gpurentalprices.com (https://gpurentalprices.com), CC BY 4.0; filtered and rounded
      here. Read from github:adriannutiu/gpu-rental-prices@ae6435ad data/latest.json, not from the providers' pages.
  cost_study:
    credit: a public cost study
    where: A cost study of 2026-09-19, public on GitHub; its address was not recorded.
  cliff_note:
    credit: cliffcenter.com
    where: https://www.cliffcenter.com/research/amd-inference-economics
  hw_list:
    credit: resellers' listings
    where: The price list of a calculator, public on GitHub; undated, and its address was not recorded.
  clusterbid:
    credit: a mid-2026 article
    where: A public article comparing MI325X with H200, which quotes ClusterBid.
  cloud_board:
    credit: a public list of sellers' prices
    where: A public file on GitHub that gives each seller's own price with its page, checked on 2026-10-18.
