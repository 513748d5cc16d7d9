# Couriers between two allies who have no commands. Each is with its strongest stack, and the two are six hexes apart.

- name: an ally's blocks are unknown until a dispatch has ridden the whole way
  scenario: {relations: [[mon, rep, allied]], couriers: {speed: 3}}
  deploy: {mon: {0408: [IN-4]}, rep: {1008: [IN-4], 1109: [IN-1]}}
  then: [{}]
  sightings: {mon: {1008: none, 1109: none}}

- name: a dispatch shows an ally's blocks where they were when it was written
  scenario: {relations: [[mon, rep, allied]], couriers: {speed: 3}}
  deploy: {mon: {0408: [IN-4]}, rep: {1008: [IN-4], 1109: [IN-1]}}
  then: [{rep: [{units: [IN2], move: 1108}]}, {}]
  sightings: {mon: {1008: detailed, 1109: detailed, 1108: none}}

- name: an ally's blocks next door are seen at once
  scenario: {relations: [[mon, rep, allied]], couriers: {speed: 3}}
  deploy: {mon: {0408: [IN-4]}, rep: {1008: [IN-4], 0608: [IN-1]}}
  orders: {rep: [{units: [IN2], move: 0508}]}
  sightings: {mon: {0508: detailed, 1008: none}}

- name: commanders who meet share all that they know at once
  scenario: {relations: [[mon, rep, allied]], couriers: {speed: 3}}
  deploy: {mon: {0408: [IN-4]}, rep: {0508: [IN-4], 1109: [IN-1]}}
  orders: {rep: [{units: [IN1], move: 0408}]}
  sightings: {mon: {1109: detailed}}
