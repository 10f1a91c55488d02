"""The published methods: two-stage clustering (Okazaki 2019, Fu 2022) and k-means classes (Akano 2017)."""
