# The named price lists. `offers` is the file that a list draws on, and `provider` keeps that provider's alone.
# A provider has a list when it rents both vendors' GPUs on the same terms.
#
# The files hold one offer for each provider and GPU: that of its cheapest size. They leave out serverless, community
# and marketplace offers, those that were out of stock, and those of `left_out` below.
# A batch marked `supplement` comes from other sources than the snapshot, and mostly from the dearest clouds. It enters
# a median only where the snapshot has too few offers for one.
lists:
  on-demand: {title: median on-demand offers, kind: on-demand, offers: on-demand}
  spot: {title: median spot offers (which can be interrupted), kind: spot, offers: spot}
  committed: {title: reserved offers (term not stated), kind: committed, offers: committed}
  azure: {title: Azure's on-demand offers, kind: on-demand, offers: on-demand, provider: azure}
  crusoe: {title: Crusoe's on-demand offers, kind: on-demand, offers: on-demand, provider: crusoe}
  digitalocean: {title: DigitalOcean's on-demand offers, kind: on-demand, offers: on-demand, provider: digitalocean}
  oci: {title: Oracle Cloud's on-demand offers, kind: on-demand, offers: on-demand, provider: oci}
  runpod: {title: RunPod's on-demand offers, kind: on-demand, offers: on-demand, provider: runpod}
  spheron: {title: Spheron's on-demand offers, kind: on-demand, offers: on-demand, provider: spheron}
  vultr: {title: Vultr's spot offers (all out of stock when read), kind: spot, offers: vultr, provider: vultr}
  clusterbid-spot:
    title: unverified midpoints of ClusterBid's spot ranges
    kind: spot
    offers: clusterbid-spot
    provider: clusterbid

# Offers that do not name the card's form. They never enter a median; a provider's own list may use one, and says so.
unspecified:
  h100-unspecified: h100-sxm

# Rows of the rental feed that are not what a user would pay. Without `kind`, all of the provider's.
left_out:
  - {provider: gcp, why: without_host}
  - {provider: daytona, why: without_host}
  - {provider: aws, kind: spot, why: frozen} # the same on 2026-08-22 and 2026-10-31, and above on-demand for H100

# `credit` is printed with every answer that uses the source.
sources:
  rental_dataset:
    credit: gpurentalprices.com (CC BY 4.0)
    where: >-
      GPU rental price data by gpurentalprices.com (https://gpurentalprices.com), CC BY 4.0; filtered and rounded
      here. Read from github:adriannutiu/gpu-rental-prices@d741a1e2 data/snapshots/2026-10-31.json, not from the
      providers' pages.
  rental_feed:
    credit: a download of gpurentalprices.com (CC BY 4.0)
    where: >-
      GPU rental price data by gpurentalprices.com (https://gpurentalprices.com), CC BY 4.0; downloaded by
      gpusel prices --refresh, and filtered.
  token_dataset:
    credit: LiteLLM's price file (MIT)
    where: >-
      model_prices_and_context_window.json of LiteLLM 1.114.2 (https://github.com/BerriAI/litellm), MIT licence,
      Copyright (c) 2023 Berri AI; filtered here.
  token_feed:
    credit: a download of LiteLLM's price file (MIT)
    where: >-
      model_prices_and_context_window.json of LiteLLM (https://github.com/BerriAI/litellm), MIT licence,
      Copyright (c) 2023 Berri AI; downloaded by gpusel prices --refresh, and filtered.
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
