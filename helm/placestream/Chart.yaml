apiVersion: v2
name: placestream
description: Finds the places that live posts name and puts them on the map. Kafka in, Kafka out.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
