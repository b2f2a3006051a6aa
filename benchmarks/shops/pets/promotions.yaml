promotions:
  - {name: 店铺满减, offer: 满300减30}
  - {name: 猫砂囤货, offer: 满3件9折, categories: [猫砂]}
