# Model-translated. No native speaker has checked it.
name: French
script: latin
letters: œ
common: le la les une un des du de est et je vous nous pas pour avec que quel quelle comment où quand
  ce cette ça cela avez voudrais veux peux coûte coûtent combien livraison taille parler plaît oui
  très mon
this: ce cet cette ces ça ceci cela celui celle ceux
requests:
  price: combien ça coûte, combien coûte, c'est combien, combien, prix
  buy: je le prends, je la prends, je veux acheter, je veux commander, comment payer
  person: parler à une personne, parler à quelqu'un, un conseiller, un humain
  hello: bonjour, bonsoir, salut
  thanks: merci, merci beaucoup
  stop: arrêt, désabonner
replies:
  notice: Réponse générée par l'assistant IA de la boutique
  price: 'Prix : {total}.'
  option: 'Option :'
  choose: 'Avant de commander, choisissez une option :'
  extras: Des taxes ou des frais de livraison peuvent s'ajouter au paiement.
  order: 'Commandez sur la boutique en ligne :'
  hello: Bonjour ! Je suis l'assistant IA de la boutique. Comment puis-je vous aider ?
  welcome: Je vous en prie !
  which: De quel produit parlez-vous ?
  missing: Désolé, je ne trouve pas ce produit.
  unclear: Désolé, je n'ai pas compris.
  hint: Vous pouvez demander un prix ou à parler à une personne.
  handoff: J'ai transmis cette conversation à notre équipe.
  back: 'Retour de l''équipe (heure de la boutique) :'
  attachment: Bien reçu. Je ne peux lire que du texte.
  follow_up: Cela vous intéresse toujours ? Répondez STOP pour ne plus recevoir de rappels.
  opted_out: Entendu, plus de rappels.
