# Words that mark a sentence as English: common in it, and rare in other languages.
>-
  a about after all also and another any anything are as ask at available back be because been before
  best better both breathable built but buy by can check checkout choice choose classic colour color
  comes comfortable could cozy cosy daily day design do does down durable each easy else enjoy enough
  every everyday everything feel feels find fit fits for friendly from get give glad go goes going good got
  great happy has have hello help here hey hi his hope how i if in into is it its just keep keeps know
  let light lightweight like little ll look looks lovely love made make makes many may might more
  most much my need new nice no not now of off offer offers on one only or order other our out over
  pay perfect pick please price problem quality question questions quiet re ready really right s
  save saving see shop shopping should size soft some sorry still stock stylish such sure t take
  than thank thanks that the their them then there these they thing this those time to today too
  total try under understood up us use usually ve very want warm was waterproof way we wear welcome
  well were what when whenever where which while who why will with without work works would yes yet
  you your yours
