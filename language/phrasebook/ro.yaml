# Model-translated. No native speaker has checked it.
name: Romanian
script: latin
letters: ășț
common: este sunt și nu da cu pentru de la un ce cum unde când acest acesta aceasta asta aveți vreau
  aș rog cât costă livrare mărime vorbesc bună foarte
this: acest această acesta aceasta acești aceste acestea acestui acestei asta ăsta astea
requests:
  price: cât costă, cât este, ce preț, preț, prețul
  buy: îl cumpăr, vreau să cumpăr, vreau să comand
  person: cu o persoană, cu un om, cu un operator
  hello: bună ziua, bună seara
  thanks: mulțumesc, mersi
  stop: dezabonare
replies:
  notice: Răspuns generat de asistentul IA al magazinului
  price: 'Preț: {total}.'
  option: 'Variantă:'
  choose: 'Înainte de a comanda, alegeți o variantă:'
  extras: La plată se pot adăuga taxe sau costuri de livrare.
  order: 'Comandați în magazinul online:'
  hello: Bună ziua! Sunt asistentul IA al magazinului. Cu ce vă pot ajuta?
  welcome: Cu plăcere!
  which: La ce produs vă referiți?
  missing: Îmi pare rău, nu găsesc acest produs.
  unclear: Îmi pare rău, nu am înțeles.
  hint: Puteți întreba un preț sau cere să vorbiți cu o persoană.
  handoff: Am transmis această conversație echipei noastre.
  back: 'Echipa revine (ora magazinului):'
  attachment: Am primit. Pot citi doar text.
  follow_up: Vă mai interesează? Răspundeți STOP pentru a nu primi mementouri.
  opted_out: În regulă, nu mai trimitem mementouri.
