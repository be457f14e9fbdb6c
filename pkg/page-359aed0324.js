import{A as Tt,B as tn,C as Mt,D as ee,E as Ue,H as Ft,I as Nt,J as sn,K as ae,L as je,M as Ct,N as We,O as lt,Q as _t,R as nn,T as rn,U as G,V as ct,d as $,e as b,f as k,g as Z,h as v,j as l,k as De,l as U,m as f,n as Et,o as Be,p as Ge,q as M,r as Ie,s as Rt,t as A,u as ie,v as R,w as At,x as j,y as qe,z as Ot}from"./chunk-WUJV5PJB.js";function Lt(){addEventListener("load",async()=>{try{await navigator.serviceWorker.register("service-worker.js"),await navigator.locks.request(import.meta.url,{mode:"shared"},()=>new Promise(()=>{}))}catch{}})}rn();M();j();lt();je();var Dt=s=>Ie[Math.round(s)-1],O=new Intl.NumberFormat("en-US").format,I=new Intl.NumberFormat("en-US",{maximumSignificantDigits:3}).format,He=new Intl.Collator("en",{numeric:!0}).compare,le=s=>s===null?"\u221E":s?.toFixed(2)??"\u2013",C=s=>s.slice(s.lastIndexOf("/")+1),ce=s=>C(s).replace(/\.[a-z]\w*$/i,"");function be(s){let r=s[0]?.slice(0,s[0].lastIndexOf("/")+1)??"";for(let e of s)for(;!e.startsWith(r);)r=r.replace(/[^/]*\/$/,"");return e=>e.slice(r.length)}function J(s,r){let e=Math.ceil(.6*r);return s.length<=r?s:`${s.slice(0,r-e-1)}\u2026${s.slice(-e)}`}var Bt=(s,r)=>new File([s],r,{lastModified:s.lastModified}),Gt=s=>s.filter(r=>!r.name.includes("/.")).sort((r,e)=>He(r.name,e.name));async function It(s){if(s.isFile){let t=await new Promise((n,o)=>s.file(n,o));return[Bt(t,s.fullPath.slice(1))]}let r=s.createReader(),e=[];for(;;){let t=await new Promise((n,o)=>r.readEntries(n,o));if(t.length===0)return e;e.push(...(await Promise.all(t.map(It))).flat())}}async function qt(s){let r=[...s.items].map(async e=>{let t=e.webkitGetAsEntry();return t?.isDirectory?It(t).then(Gt,()=>{throw new Error(`${t.name}: the browser would not read this folder. Use the folder button instead.`)}):e.getAsFile()??[]});return(await Promise.all(r)).flat()}async function on(s){let r=[];for(let e of s)r.push(Bt(e,e.webkitRelativePath)),r.length%100===0&&await new Promise(t=>setTimeout(t));return r}function te(s,r){let e=Object.assign(document.createElement("input"),{type:"file",...s});e.addEventListener("change",async()=>{let t=[...e.files??[]];r(e.webkitdirectory?Gt(await on(t)):t)}),e.click()}Ue();lt();var Ut=s=>s.name.includes("/");async function ze(s,r,e={kind:"anywhere"}){s.dismiss();let t=w=>/\.json$/i.test(w.name)&&!Ut(w);for(let w of r.filter(t))await dt(s,w);let n=r.filter(w=>!t(w));if(n.length===0&&r.length>0)return;let o=n.length===1?s.rows.filter(({path:w})=>w.endsWith(`/${n[0].name}`)):[],i=e.kind==="box"&&o.some(({key:w})=>w===s.state.open);if(e.kind==="box"&&e.role==="distorted"&&i)e={...e,shown:s.state.open};else if(e.kind==="anywhere"&&o.length>1)return s.report(`${n[0].name}: ${O(o.length)} rows have this name. Open the row that it replaces and drop it on the Distorted box, or drop its folder.`);let{given:a,listings:c,byId:d}=await an(s,n),{state:p,rows:m,overview:u}=s,h=p.sample?s.blank():p,g=ln(s,h.study).with_files(a,c,e);if(!g)return s.errors.length>0?void 0:s.report("No point cloud was found there.");let{references:y,pairs:P}=g.overview(),B=P.filter(({file:w})=>d.has(w)),ve=y.find(({file:w})=>d.has(w)),_e=B.find(({reference:w})=>w!==void 0)??B[0],Qs=_e?.key===void 0||B.some(({key:w})=>w===p.open),Xs=!p.sample&&m.some(({result:w})=>w);s.scores.stopped=!1,s.commit(n.length===1?`adding ${C(n[0].name)}`:`adding ${O(n.length)} files`,{...h,study:g,files:new Map([...h.files,...d]),open:Qs?p.open:_e.key,sample:void 0},Xs&&n.length===1?n[0]:void 0);let Zs=new Set([...u.references,...m].map(({key:w})=>w)),Le=[...y,...P].filter(({key:w,file:en})=>Zs.has(w)&&d.has(en));if(Le.length>0){let w=Le.length>1?` and ${O(Le.length-1)} more`:"";s.notices.push(`${Le[0].path}${w} took the place of what was there.`)}else!ve&&P.length===0&&s.notices.push("That holds no point cloud. Its sizes are kept for the clouds that you add.");s.changed()}function Je(s,r,e,t){let{study:n}=r,o=new Map(r.files);for(let[i,a]of[["reference",e?[e]:[]],["distorted",t]]){let c=a.map(d=>({id:s.nextId(),path:d.name,bytes:d.size,holds_points:!1}));for(let[d,{id:p}]of c.entries())o.set(p,a[d]);n=n.with_files(c,[],{kind:"box",role:i,shown:void 0})??n}return{...r,study:n,files:o}}async function an(s,r){let{wasm:e}=s,t=async d=>new Uint8Array(await d.arrayBuffer());async function n(d){let p=e.telling_bytes(d.name);return p>0&&t(d.slice(0,p)).then(m=>e.holds_points(d.name,m),()=>!1)}let o=await Promise.all(r.map(n)),[i,a,c]=[[],[],new Map];for(let[d,p]of r.entries()){let m=s.nextId();if(o[d]||!/\.[ct]sv$/i.test(p.name)){i.push({id:m,path:p.name,bytes:p.size,holds_points:o[d]}),c.set(m,p);continue}try{let u=await We();if(p.size>u.max_table_bytes())throw new Error(`${p.name}: it is too large for a table`);let h=u.read_listing(m,p.name,await t(p));h?a.push(h):s.notices.push(`Left out ${p.name}, which holds earlier results. Drop it alone to use its sizes.`)}catch(u){Ut(p)?s.notices.push(`Left out ${u.message}`):s.report(u)}}return{given:i,listings:a,byId:c}}function ln(s,r){return s.rows.some(({result:t})=>t)?r:[...s.overview.references,...s.rows].filter(t=>s.broken.has(s.file(t))).reduce((t,{key:n})=>t.with_edit({kind:"remove",key:n}),r)}var jt=async s=>new File([await s.arrayBuffer()],s.name);async function dt(s,r){try{await ee("check_model",[r.name,r]),s.configure({model:await jt(r)})}catch(e){s.report(e)}}async function Wt(s,r){try{let e=await jt(r);s.configure({normals:e},e)}catch(e){s.report(e)}}Ue();var pt=4e5,zt={dent:"Local dent",compression:"Compression",noise:"Geometry noise","color-noise":"Color noise",thinning:"Thinning"};async function Jt(s,{distortion:r,strength:e}){return new File([await ee("sample_ply",[pt,r,e])],s)}var Ht;async function ut(){return Ht??=await Jt("sample.ply",{distortion:"noise",strength:0}),Ht}async function $e(s,r={}){let{sample:e,settings:t}=s.state,n={distortion:"dent",strength:.3,...e,...r};s.commit(e?void 0:"opening the sample",{...s.blank(),settings:t,sample:n});try{let o=[ut(),Jt(`sample-${n.distortion}.ply`,n)],[i,a]=await Promise.all(o);s.state.sample===n&&s.commit(void 0,Je(s,s.state,i,[a]))}catch(o){s.report(o)}}Ot();lt();function Vt({references:s,pairs:r},e){let t=new Map(s.map(n=>[n.key,n]));return r.map(n=>{let o=n.reference===void 0?void 0:t.get(n.reference),[i,a]=[o&&e.get(o.file),e.get(n.file)],c=i&&a&&{id:`${o?.file} ${n.file}`,reference:i,distorted:a};return{...n,original:o,job:c}})}function de(s,r){return s.frame!==void 0&&s.content===r.content&&s.codec===r.codec&&s.rate===r.rate}var Ve=class{#e;#t;#s=new Map;#n=new WeakMap;start(r){return this.#e=r,this.reports??=new r.Reports,this.reports}update(r,e,t,n){let o=new Map;for(let c of e){let d=t.outcome(c.job);c.result=d?.result,c.error=d?.error,n&&c.result&&c.frame!==void 0&&o.set(c.content,Math.max(o.get(c.content)??0,c.result.metrics.peak))}let[i,a]=[this.#e,this.reports];if(!(!i||!a)){r!==this.#t&&a.set_pairs(r.references,r.pairs),this.#t=r;for(let c of e){let d=o.get(c.content);c.result&&d&&(c.result=this.#o(i,c.result,d)),this.#r(a,c)}}}#o(r,e,t){let n=this.#n.get(e);if(n?.metrics.peak===t)return n;let o=JSON.parse(r.with_sequence_peak(JSON.stringify(e),t));return this.#n.set(e,o),o}#r(r,{key:e,result:t,error:n}){this.#s.get(e)!==(t??n)&&(this.#s.set(e,t??n),t?r.set(e,JSON.stringify(t)):n?r.fail(e,n.message):r.forget(e))}};tn();nn();var cn=200,Ye=class{constructor(r){this.listener=r;this.shown=null;this.progress={stage:"reading",fraction:0};this.stopped=!1;this.#e=[];this.#s=!1;this.#n=!1;this.#o={model:"default"};this.#r=new Map;this.#l=new WeakMap}#e;#t;#s;#n;#o;#r;#l;outcome(r){return r&&this.#i.get(r.id)}isRunning(r){return r!==void 0&&this.#r.has(r.id)}get isBusy(){return this.#r.size>0}get isCurrent(){return this.shown!==null&&this.shown.id===this.#t?.id&&this.shown.settings===this.#o}plan(r,e,t){let n=new Set(t===this.#o?r.map(({id:o})=>o):[]);for(let o of this.#r.keys()){let i=this.#i.has(o)&&o!==e?.id;(!n.has(o)||i)&&this.#c(o)}(e?.id!==this.#t?.id||t!==this.#o)&&(this.#s=!1,this.progress={stage:"reading",fraction:0},this.#n=!1),this.#e=r,this.#t=e,this.#o=t,this.#a()}stop(){this.stopped=this.#n=!0;for(let r of this.#r.keys())this.#c(r);this.isCurrent||this.hide(),this.listener.changed()}resume(){this.stopped=this.#n=!1,this.#a(),this.listener.changed()}hide(){let r=this.shown?.comparison;setTimeout(()=>r?.drop()),this.shown=null}get#i(){let r=this.#l.get(this.#o)??new Map;return this.#l.set(this.#o,r),r}#c(r){this.#r.get(r)?.abort(),this.#r.delete(r)}#a(){let[r,e]=[this.#t,this.#i],t=r&&!this.isCurrent&&!this.#s&&!this.#n&&!e.get(r.id)?.error;if(t&&!this.isRunning(r)&&this.#d(r),!(t||this.stopped))for(let n of this.#e){if(this.#r.size>=Tt())break;!e.has(n.id)&&!this.isRunning(n)&&this.#d(n)}}async#d(r){let[e,t,n]=[new AbortController,this.#o,this.#i],{signal:o}=e,i=()=>r.id===this.#t?.id,a=performance.now(),c=p=>{let m=performance.now()-a<cn;!i()||m||(a=performance.now(),this.progress=p,this.listener.progressed())};this.#r.set(r.id,e);let d;try{let p=await _t(r.reference,r.distorted,{...t,signal:o,onProgress:c});if(o.aborted)return p.drop();n.has(r.id)||n.set(r.id,{result:p.result}),i()?(this.hide(),this.shown={...r,comparison:p,settings:t}):p.drop()}catch(p){if(o.aborted)return;d=p,n.has(r.id)||n.set(r.id,{error:d}),i()&&(this.#s=!0,this.hide())}this.#r.delete(r.id),this.#a(),this.listener.changed(),d&&this.listener.failed(r,d,n.get(r.id)?.result)}};var dn=30,Ke=class extends EventTarget{constructor(e){super();this.wasm=e;this.rows=[];this.errors=[];this.notices=[];this.broken=new WeakSet;this.made=new WeakSet;this.results=new Ve;this.scores=new Ye({changed:()=>this.changed(),progressed:()=>this.dispatchEvent(new Event("progress")),failed:(e,t,n)=>this.#n(e,t,n)});this.#e=[];this.#t=0;this.state=this.blank(),this.overview=this.state.study.overview()}#e;#t;get open(){return this.rows.find(({key:e})=>e===this.state.open)}get reference(){return this.open?this.open.original:this.overview.references.at(-1)}get lone(){let[e,t]=[...this.overview.references,...this.rows.slice(0,2)];return e&&!t?{key:e.key,file:this.file(e)}:void 0}get isEmpty(){return this.rows.length+this.overview.references.length===0&&!this.state.sample}get undoName(){return this.#e.at(-1)?.name}file({file:e}){return this.state.files.get(e)}blank(){return{study:new this.wasm.Study,files:new Map,settings:{model:"default"}}}async reports(){let e=this.results.start(await We());return this.changed(),e}nextId(){return++this.#t}commit(e,t,n){e&&(this.#e=[...this.#e.slice(1-dn),{name:e,before:this.state,trial:n}]),this.#s({...this.state,...t})}undo(){let e=this.#e.pop();this.task?.controller.abort(),this.errors=[],this.notices=[],e&&this.#s(e.before)}edit(e,t){this.errors=[],this.notices=[],this.commit(e,{study:this.state.study.with_edit(t)})}configure(e,t){this.errors=[],this.scores.stopped=!1,this.commit("the change of settings",{settings:{...this.state.settings,...e}},t)}show({key:e}){this.#s({...this.state,open:e})}startOver(){this.task?.controller.abort(),this.errors=[],this.notices=[],this.commit("Start over",{...this.blank(),sample:void 0})}dismiss(){this.errors=[],this.notices=[],this.changed()}report(e){let t=e instanceof Error?e.message:String(e);this.errors.includes(t)||(this.errors=[...this.errors,t]),this.changed()}changed(){this.results.update(this.overview,this.rows,this.scores,this.state.settings.peak===void 0),this.dispatchEvent(new Event("change"))}#s(e){let[t,n]=[this.state,this.open];this.state=e,e.study!==t.study&&(this.overview=e.study.overview(),this.rows=Vt(this.overview,e.files));let o=this.open??this.rows.find(({job:p})=>p)??this.rows[0];e.open=o?.key;let a=this.rows.toSorted((p,m)=>(p.reference??0)-(m.reference??0)).flatMap(({job:p})=>p??[]);this.scores.plan(a,o?.job,e.settings);let d=o&&n&&de(o,n)&&e.study===t.study&&e.settings===t.settings&&!o.error;!this.scores.isCurrent&&!d&&this.scores.hide(),this.changed()}#n(e,t,n){if(n){this.report(`The heat maps could not be made. ${t.message}`);return}let{input:o,kind:i}=t instanceof qe?t:{input:void 0,kind:"internal"};if(i==="splats")return;let a=o==="reference"?e.reference:e.distorted;(o==="reference"||o==="distorted")&&this.broken.add(a);let c=this.#e.at(-1),d=(o==="model"||o==="normals")&&c?.trial===this.state.settings[o];if(c?.trial&&(c.trial===a||d))this.undo();else if(this.open?.error){let p=this.rows.find(m=>m.job&&!m.error);p&&this.show(p)}this.report(t)}};Ue();var pn=[4e3,4e4],un=56<<20,Yt=s=>Promise.all([s(),s()]);function Kt(){return Yt(()=>ee("take_memory",[un]))}async function Qt(s){for(let r of pn)s()&&await Yt(()=>ee("warm_up",[r]))}M();Be();var H={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},pe=s=>(...r)=>({_$litDirective$:s,values:r}),V=class{constructor(r){}get _$AU(){return this._$AM._$AU}_$AT(r,e,t){this._$Ct=r,this._$AM=e,this._$Ci=t}_$AS(r,e){return this.update(r,e)}update(r,e){return this.render(...e)}};Be();var{I:mn}=Et,Xt=s=>s;var es=s=>s.strings===void 0,Zt=()=>document.createComment(""),ue=(s,r,e)=>{let t=s._$AA.parentNode,n=r===void 0?s._$AB:r._$AA;if(e===void 0){let o=t.insertBefore(Zt(),n),i=t.insertBefore(Zt(),n);e=new mn(o,i,s,s.options)}else{let o=e._$AB.nextSibling,i=e._$AM,a=i!==s;if(a){let c;e._$AQ?.(s),e._$AM=s,e._$AP!==void 0&&(c=s._$AU)!==i._$AU&&e._$AP(c)}if(o!==n||a){let c=e._$AA;for(;c!==o;){let d=Xt(c).nextSibling;Xt(t).insertBefore(c,n),c=d}}}return e},Y=(s,r,e=s)=>(s._$AI(r,e),s),hn={},Qe=(s,r=hn)=>s._$AH=r,ts=s=>s._$AH,Xe=s=>{s._$AR(),s._$AA.remove()};var L=pe(class extends V{constructor(s){if(super(s),s.type!==H.PROPERTY&&s.type!==H.ATTRIBUTE&&s.type!==H.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!es(s))throw Error("`live` bindings can only contain a single expression")}render(s){return s}update(s,[r]){if(r===U||r===f)return r;let e=s.element,t=s.name;if(s.type===H.PROPERTY){if(r===e[t])return U}else if(s.type===H.BOOLEAN_ATTRIBUTE){if(!!r===e.hasAttribute(t))return U}else if(s.type===H.ATTRIBUTE&&e.getAttribute(t)===r+"")return U;return Qe(s),r}});var fn={add:"M12 5v14M5 12h14",close:"M6 6l12 12M18 6L6 18",folder:"M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",save:"M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",undo:"M8.5 5.5L4.5 9.5l4 4M5 9.5h9a5 5 0 0 1 0 10h-3",previous:"M14.5 6l-6 6 6 6",next:"M9.5 6l6 6-6 6",swap:"M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5"},E=s=>l`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${De`<path d=${fn[s]} />`}</svg>`,D=s=>s.target.value;function z(s,r,e,t){return l`<div class="segments" role="radiogroup" aria-label=${s}>
    ${Object.keys(r).map(n=>l`<label class=${n===e?"checked":""}>
        <input type="radio" name=${s} .checked=${L(n===e)} @change=${()=>t(n)} />
        ${r[n]}
      </label>`)}
  </div>`}function W(s,r,e,t){return l`<label class="field">
    <span>${s}</span>
    <select aria-label=${s} @change=${n=>t(D(n))}>
      ${r.map(([n,o])=>l`<option value=${n} .selected=${L(n===e)}>${o}</option>`)}
    </select>
  </label>`}function me(s,r,e,{placeholder:t="automatic",step:n="any",max:o="",unit:i=""}={}){let a=({target:d})=>{let p=d;p.setCustomValidity(p.value===""||p.valueAsNumber>0?"":"Give a number above zero."),p.reportValidity()&&e(p.valueAsNumber||void 0)},c=({target:d})=>{let p=d;p.validity.valid||(p.value=String(r??""),p.setCustomValidity(""))};return l`<label class="field">
    <span>${s}</span>
    <input type="number" aria-label=${s} step=${n} max=${o} placeholder=${t}
      .value=${String(r??"")} @change=${a} @blur=${c} />
    ${i&&l`<span>${i}</span>`}
  </label>`}function ss(s,r,e){return l`<label class="field">
    <input type="checkbox" .checked=${L(r)} @change=${()=>e(!r)} />${s}
  </label>`}function ns(s){let r=Math.max(0,s.length-12);return l`<b class="name"><span>${s.slice(0,r)}</span><span>${s.slice(r)}</span></b>`}var ye=(s,r,e=!1)=>l`<button class="small" ?disabled=${e} @click=${r}>${E("save")}${s}</button>`;function se(s,r){return async({currentTarget:e})=>{let t=e;if(!t.hasAttribute("aria-busy")){t.setAttribute("aria-busy","true");try{await r()}catch(n){s.report(n)}t.removeAttribute("aria-busy"),t.closest(".dropdown")?.dispatchEvent(new Event("done"))}}}M();j();M();je();var ht=40,gn=6,vn=.05,mt=200;function rs(s,r){let{legend:e}=s,t=s.histogram(ht);if(!t)return f;let n=t.map==="quality",o=s.perPoint?"point":"patch";return l`<section class="card damage" aria-labelledby="damage">
    <header>
      <h2 id="damage">${n?"Local quality":"Distances"}</h2>
      ${e&&!n?z("Detail",{patch:"Per patch",point:"Per point"},o,a=>r({perPoint:a==="point"})):f}
    </header>
    ${e?n?bn(s,t,r):$n(s,e,t,r):f}
    ${yn(s,t)}
  </section>`}function bn({threshold:s},r,e){let t=s||5,n=o=>e({threshold:Number(D(o))%5});return l`<div class="histogram">
      ${os(r,o=>o>t?"dim":"within")}
    </div>
    <p class="axis"><span>1, bad</span><span>5, excellent</span></p>
    <label class="field threshold">
      <span>Dim above</span>
      <input type="range" min="1" max="5" step="0.1" aria-label="Dim above" .value=${L(String(t))} @input=${n} />
      <b>${s>0?s.toFixed(1):"Off"}</b>
    </label>`}function $n({threshold:s},{range:r,defaultRange:e,unit:t},n,o){let{max:i}=n,a=(c,d,p,m)=>l`<input type="range" min="0" max=${mt} aria-label=${c} aria-valuetext="${I(d)} ${t}"
      .value=${L(String(Math.round(mt*d/i)))}
      @input=${u=>m(Number((i*Math.max(p,Number(D(u)))/mt).toPrecision(3)))} />`;return l`<div class="histogram">
      ${os(n,c=>c<s?"dim":c>r?"over":"within")}
      ${a("Legend range",r,1,c=>o({range:c}))}
    </div>
    <p class="axis">
      <span>0</span>
      <span>
        Legend up to <b>${I(r)}</b>
        ${r===e?f:l`<button class="link" @click=${()=>o({range:null})}>Reset</button>`}
      </span>
      <span>${I(i)}</span>
    </p>
    <label class="field threshold">
      <span>Dim below</span>
      ${a("Dim below",s,0,c=>o({threshold:c}))}
      <b>${s>0?I(s):"Off"}</b>
    </label>`}function os({reference:s,distorted:r,min:e,max:t},n){let o=Array.from(s,(a,c)=>Math.sqrt(a+r[c])),i=Math.max(1,...o);return l`<svg viewBox="0 0 ${ht} 1" preserveAspectRatio="none" role="img" aria-label="Histogram of the map">
    ${o.map((a,c)=>{let d=n(e+(t-e)*(c+.5)/ht);return De`<rect class=${d} x=${c+.1} width="0.8" y=${1-a/i} height=${a/i} />`})}
  </svg>`}function yn(s,{map:r,unit:e}){let t=({value:i})=>r==="quality"?5-i:i,n=s.regions(gn).filter((i,a,[c])=>t(i)>vn*t(c)),o=({side:i})=>i==="reference"?"Reference":"Distorted";return n.length===0?l`<p class="hint">No region differs.</p>`:l`<h3 id="regions">Worst regions</h3>
    <ol class="regions" aria-labelledby="regions">
      ${n.map((i,a)=>l`<li>
          <button ?disabled=${!!s.drawingError} @click=${()=>{s.scrollIntoView({block:"nearest"}),s.flyTo(i)}}>
            <i>${a+1}</i> <span class="cause">${i.cause?ae(i.cause):o(i)}</span>
            <b title=${e}>${r==="quality"?i.value.toFixed(1):I(i.value)}</b>
          </button>
        </li>`)}
    </ol>`}M();j();je();function ft(s,r,e){return{offer:r,said:e,isOn:({ignore:t=[]})=>t.includes(s),set:({ignore:t=[]},n)=>({ignore:n?[...t,s]:t.filter(o=>o!==s)})}}var K={color:ft("color","Judge geometry alone","Color is not judged."),reflectance:ft("reflectance","Ignore reflectance","Reflectance is not judged."),splats:ft("splats","Judge splats by centers and colors","Splats are judged by centers and base colors."),align:{offer:"Align first",said:"The clouds are aligned first.",isOn:({align:s})=>!!s,set:(s,r)=>({align:r})}};M();j();var F=class extends Ge{constructor(){super(...arguments);this.refresh=()=>this.requestUpdate()}connectedCallback(){super.connectedCallback(),this.session.addEventListener("change",this.refresh)}disconnectedCallback(){super.disconnectedCallback(),this.session.removeEventListener("change",this.refresh)}createRenderRoot(){return this}};$([ie({attribute:!1})],F.prototype,"session",2);var is=[["d1_psnr","D1","Point-to-point PSNR"],["d2_psnr","D2","Point-to-plane PSNR"],["y_psnr","Y","Luma PSNR"],["cb_psnr","Cb","Blue chroma PSNR"],["cr_psnr","Cr","Red chroma PSNR"],["reflectance_psnr","Reflectance","Reflectance PSNR"]],wn=[["mean","Mean distance"],["rms","RMS distance"],["p95","95th percentile"],["max","Largest distance"]],et,as,Ze=class extends F{constructor(){super(...arguments);k(this,et)}render(){let e=this.session.open?.result;return[e?[kn(e),Sn(e.metrics),Pn(e)]:f,v(this,et,as).call(this)]}};et=new WeakSet,as=function(){let{session:e}=this,{settings:t}=e.state,{model:n,peak:o,threshold:i,colorBits:a,normals:c}=t,d=Rt.map(u=>[u,ae(u)]);n instanceof File&&d.push(["file",n.name]);let p=()=>te({accept:".json"},([u])=>dt(e,u)),m=()=>te({},([u])=>Wt(e,u));return l`<details class="settings">
      <summary>Settings · Model: ${n instanceof File?n.name:n} · Peak: ${o??"automatic"}</summary>
      <div class="fields">
        ${W("Model",d,n instanceof File?"file":n,u=>e.configure({model:u}))}
        <button class="small" @click=${p}>Load a model file</button>
        ${me("Peak",o,u=>e.configure({peak:u}))}
        ${me("F-score threshold",i,u=>e.configure({threshold:u}))}
        ${me("Color bits",a,u=>e.configure({colorBits:u}),{step:"1",max:"32"})}
        ${c?l`<p class="hint">
                Normals from ${c.name}
                <button class="link" @click=${()=>e.configure({normals:void 0})}>Remove</button>
              </p>`:l`<button class="small" @click=${m}>Load the reference’s normals</button>`}
        ${Object.values(K).map(({offer:u,isOn:h,set:g})=>ss(u,h(t),y=>e.configure(g(t,y))))}
      </div>
    </details>`},Ze=$([A("grade-details")],Ze);function Q(s,r,e,t=""){return l`<div title=${r}><dt>${s}</dt><dd>${e} <small>${t}</small></dd></div>`}function kn({metrics:s,reference:r,distorted:e}){let t=is.map(([o,i,a])=>s[o]===void 0?f:Q(i,a,le(s[o]),"dB"));return l`<header>
      <h2>MPEG’s metrics</h2>
      <span class="hint">Peak ${Number(s.peak.toPrecision(6))}</span>
    </header>
    <dl class="metrics">${t.toSpliced(2,0,Q("Hausdorff","The largest distance to the other cloud, in the files\u2019 unit",I(s.hausdorff)))}</dl>
    <p class="hint">${O(e.points)} points against ${O(r.points)}</p>`}function Sn({chamfer:s,threshold:r,precision:e,recall:t,f_score:n,yuv_psnr:o,forward:i,backward:a}){if(!i||!a)return f;let c=u=>u===void 0?"\u2013":I(u),d=u=>u?.toFixed(4)??"\u2013",p=(u,[h,g])=>l`<div><dt>${u}</dt><dd>${h}</dd><dd>${g}</dd></div>`,m=[i,a];return l`<details>
    <summary>More metrics</summary>
    <dl class="further">
      ${Q("Chamfer","The sum of the two directions\u2019 mean squared distances",c(s))}
      ${o===void 0?f:Q("YUV","(6 Y + Cb + Cr) / 8",le(o),"dB")}
      ${Q("Threshold","The distance within which a point counts toward precision and recall",c(r))}
      ${Q("Precision","The share of distorted points near the reference",d(e))}
      ${Q("Recall","The share of reference points near the distorted cloud",d(t))}
      ${Q("F-score","The harmonic mean of precision and recall",d(n))}
    </dl>
    <dl class="directions">
      ${p("From the",["reference","distorted"])}
      ${wn.map(([u,h])=>p(h,m.map(g=>c(g[u]))))}
      ${is.filter(([u])=>i[u]!==void 0).map(([u,h])=>p(`${h}, dB`,m.map(g=>le(g[u]))))}
    </dl>
  </details>`}function Pn({notes:s,faults:r=[]}){let e=s.filter(t=>r.every(({message:n})=>n!==t));return e.length===0?f:l`<details>
    <summary>Notes (${e.length})</summary>
    <ul class="notes" aria-label="Notes">${e.map(t=>l`<li>${t}</li>`)}</ul>
  </details>`}M();j();ct();var ls=s=>`${JSON.stringify(s,null,2)}
`,tt=({open:s})=>ce(s?.path??"pointgrade");function st({overview:{references:s}}){let[{content:r,path:e}={content:"study",path:"study"}]=s;return s.length===1?ce(e):s.every(t=>t.content===r)?ce(r):"study"}function cs(s){G(`${tt(s)}.json`,ls(s.open?.result))}async function ds(s){let r=await s.reports();G(`${tt(s)}.csv`,r.csv(s.open?.key))}function ps(s){let r=s.rows.map(({result:e,error:t,path:n,content:o,frame:i,codec:a,rate:c,sizes:d})=>({...e??{schema:1,distorted:{name:n},error:t?.message??"not scored"},...i===void 0?{}:{frame:i,rate:c},content:o,codec:a,bytes:d.total}));G(`${st(s)}-results.json`,ls(r))}async function us(s){let r=await s.reports();G(`${st(s)}-results.csv`,r.csv())}async function ms(s,r){G(`${tt(s)}.png`,await r.toBlob())}async function gt(s,r,e){G(`${tt(s)}-${e==="reference"?"reference-":""}heatmap.ply`,await r.toPly(e))}var we,ke,he=class extends F{constructor(){super(...arguments);this.isOpen=!1;k(this,we,()=>{this.isOpen=!1});k(this,ke,e=>{(e instanceof KeyboardEvent&&e.key==="Escape"||!this.contains(e.target))&&b(this,we).call(this)})}connectedCallback(){super.connectedCallback();for(let e of["pointerdown","keyup"])addEventListener(e,b(this,ke))}disconnectedCallback(){super.disconnectedCallback();for(let e of["pointerdown","keyup"])removeEventListener(e,b(this,ke))}render(){let{session:e,view:t}=this,n=!e.scores.isCurrent,o=(a,c,d,p=!1)=>l`<button class="item" aria-label=${a} ?disabled=${p} @click=${se(e,d)}>${a} <small>${c}</small></button>`,i=()=>{this.isOpen=!this.isOpen};return l`<button class="small" aria-expanded=${this.isOpen} ?disabled=${!e.open?.result} @click=${i}>
        ${E("save")}Export
      </button>
      <div class="dropdown" ?hidden=${!this.isOpen} @done=${b(this,we)}>
        ${o("JSON","Score, metrics and features",()=>cs(e))}
        ${o("CSV","The same, for a spreadsheet",()=>ds(e))}
        ${o("PNG","The view with its legend",()=>ms(e,t),n||!!t.drawingError)}
        ${o("Distorted PLY","The map, for CloudCompare",()=>gt(e,t,"distorted"),n)}
        ${o("Reference PLY","The map on the original",()=>gt(e,t,"reference"),n)}
      </div>`}};we=new WeakMap,ke=new WeakMap,$([ie({attribute:!1})],he.prototype,"view",2),$([R()],he.prototype,"isOpen",2),he=$([A("grade-exports")],he);M();j();M();j();Be();var xn={},Se=pe(class extends V{constructor(){super(...arguments),this.ot=xn}render(s,r){return r()}update(s,[r,e]){if(Array.isArray(r)){if(Array.isArray(this.ot)&&this.ot.length===r.length&&r.every((t,n)=>t===this.ot[n]))return U}else if(this.ot===r)return U;return this.ot=Array.isArray(r)?Array.from(r):r,this.render(r,e)}});ct();var En={score:"Score",d1_psnr:"D1",d2_psnr:"D2",y_psnr:"Luma"},Rn=8,X=class extends F{constructor(){super(...arguments);this.measure="score";this.width=0;this.#e=0;this.#t=matchMedia("(prefers-color-scheme: dark)");this.#s=new ResizeObserver(([e])=>{requestAnimationFrame(()=>Object.assign(this,{width:Math.floor(e.contentRect.width)}))})}#e;#t;#s;connectedCallback(){super.connectedCallback(),this.#s.observe(this),this.#t.addEventListener("change",this.refresh),this.session.reports().catch(e=>this.session.report(e))}disconnectedCallback(){super.disconnectedCallback(),this.#s.disconnect(),this.#t.removeEventListener("change",this.refresh)}async scheduleUpdate(){let e=this.#e-performance.now();e>0&&await new Promise(n=>setTimeout(n,e));let t=performance.now();super.scheduleUpdate(),this.#e=performance.now()+Rn*(performance.now()-t)}request(e=""){let{open:t}=this.session,{color:n,backgroundColor:o}=getComputedStyle(this);return{metric:this.measure,content:t?.content??"",anchor:e,open:t?.key,width:this.width,ink:n,paper:o}}buttons(e,t,n){let o=()=>G(`${st(this.session)}-${t}.svg`,n??"");return l`<div class="buttons">
      ${z(e,En,this.measure,i=>Object.assign(this,{measure:i}))}
      ${ye("SVG",o,!n)}
    </div>`}picture(e){let t=()=>document.adoptNode(new DOMParser().parseFromString(e,"image/svg+xml").documentElement);return l`<div class="plot" @click=${this.#n}>${Se([e],t)}</div>`}#n({currentTarget:e,clientX:t,clientY:n}){let o=[...e.querySelectorAll(".point")].map(a=>{let{x:c,y:d,width:p,height:m}=a.getBoundingClientRect();return{key:Number(a.dataset.id),distance:Math.hypot(c+p/2-t,d+m/2-n)}}),[i]=o.sort((a,c)=>a.distance-c.distance);i&&this.session.show(i)}};$([R()],X.prototype,"measure",2),$([R()],X.prototype,"width",2);var hs=new Intl.NumberFormat("en-US",{minimumFractionDigits:2,maximumFractionDigits:2,signDisplay:"exceptZero"}).format,fs=s=>[s,J(s,30)],ne,gs,vt,Pe=class extends X{constructor(){super(...arguments);k(this,ne);this.anchor=""}render(){let{session:e}=this,{rows:t,open:n}=e,o=t.filter(({sizes:P,codec:B})=>P.total!==void 0&&B);if(o.length===0)return l`<h2>Rate and quality</h2>${An}`;let i=[...new Set(o.map(({codec:P})=>P))],a=[...new Set(o.map(({content:P})=>P))],c=i.includes(this.anchor)?this.anchor:i[0],{reports:d}=e.results;if(!d)return l`<h2>Rate and quality</h2>`;let{svg:p,left_out:m,bd_rates:u}=d.rates(this.request(c)),h=P=>{let B=t.filter(ve=>ve.content===P);e.show(B.find(({codec:ve,rate:_e})=>ve===n?.codec&&_e===n.rate)??B[0])},g=u.filter(({rate:P})=>P.content===n?.content),y=u.filter(({rate:P})=>P.content===void 0);return l`<header><h2>Rate and quality</h2>${this.buttons("Measure","plot",p)}</header>
      ${a.length>1?W("Content",a.map(fs),n?.content??"",h):f}
      ${p&&this.width>0?this.picture(p):f}
      ${m>0?l`<p class="hint">Left out, for want of a size, a codec or a finite value: ${O(m)} of the scored files.</p>`:f}
      ${i.length>1?v(this,ne,gs).call(this,W("Anchor",i.map(fs),c,P=>Object.assign(this,{anchor:P})),g):f}
      ${y.length>0?l`<h3>Mean of ${O(a.length)} contents</h3>${v(this,ne,vt).call(this,y,"means")}`:f}`}};ne=new WeakSet,gs=function(e,t){return l`<header><h3>BD-rate</h3>${e}</header>
      ${v(this,ne,vt).call(this,t,"")}
      <p class="hint">Below zero, a codec needs fewer bits than the anchor for the same quality.</p>`},vt=function(e,t){let n=this.measure==="score"?"in score":"dB",{isBusy:o}=this.session.scores;function i({has_little_overlap:a,rate:{codec:c,percent:d,bd_psnr:p,overlap:m=1,reason:u,note:h}}){let g=[p===void 0?void 0:`${hs(p)} ${n} at equal bits`,a?`The curves share only ${Math.round(100*m)}% of their span of quality`:void 0,u&&o?"Still scoring":u,h];return l`<div>
        <dt>${c}</dt>
        <dd><b>${d===void 0?"\u2013":`${hs(d)}%`}</b></dd>
        ${g.map(y=>y?l`<dd class="hint">${y}</dd>`:f)}
      </div>`}return l`<dl class="bd-rates ${t}">${e.map(i)}</dl>`},$([R()],Pe.prototype,"anchor",2),Pe=$([A("grade-plot")],Pe);var An=l`<div class="invitation">
  <p>Give the files their sizes, and each codec gets a curve and a BD-rate.</p>
  <ul>
    <li>Drop the bitstreams, named like their decodes: <code>a.bin</code> for <code>a.ply</code>.</li>
    <li>Or drop a CSV with the columns <code>distorted</code>, <code>bytes</code> and <code>codec</code>.</li>
    <li>Or type them into the table.</li>
  </ul>
</div>`;M();j();Be();var vs=(s,r,e)=>{let t=new Map;for(let n=r;n<=e;n++)t.set(s[n],n);return t},bs=pe(class extends V{constructor(s){if(super(s),s.type!==H.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,r,e){let t;e===void 0?e=r:r!==void 0&&(t=r);let n=[],o=[],i=0;for(let a of s)n[i]=t?t(a,i):i,o[i]=e(a,i),i++;return{values:o,keys:n}}render(s,r,e){return this.dt(s,r,e).values}update(s,[r,e,t]){let n=ts(s),{values:o,keys:i}=this.dt(r,e,t);if(!Array.isArray(n))return this.ut=i,o;let a=this.ut??=[],c=[],d,p,m=0,u=n.length-1,h=0,g=o.length-1;for(;m<=u&&h<=g;)if(n[m]===null)m++;else if(n[u]===null)u--;else if(a[m]===i[h])c[h]=Y(n[m],o[h]),m++,h++;else if(a[u]===i[g])c[g]=Y(n[u],o[g]),u--,g--;else if(a[m]===i[g])c[g]=Y(n[m],o[g]),ue(s,c[g+1],n[m]),m++,g--;else if(a[u]===i[h])c[h]=Y(n[u],o[h]),ue(s,n[m],n[u]),u--,h++;else if(d===void 0&&(d=vs(i,h,g),p=vs(a,m,u)),d.has(a[m]))if(d.has(a[u])){let y=p.get(i[h]),P=y!==void 0?n[y]:null;if(P===null){let B=ue(s,n[m]);Y(B,o[h]),c[h]=B}else c[h]=Y(P,o[h]),ue(s,n[m],P),n[y]=null;h++}else Xe(n[u]),u--;else Xe(n[m]),m++;for(;h<=g;){let y=ue(s,c[g+1]);Y(y,o[h]),c[h++]=y}for(;m<=u;){let y=n[m++];y!==null&&Xe(y)}return this.ut=i,Qe(s,c),U}});ct();var On=["d1_psnr","d2_psnr","y_psnr"],nt=50,Tn={weak:"Guessed",guess:"Guessed from the path",table:"From a table",user:"Typed"};function bt(s){return({result:r})=>r?.metrics[s]===null?Number.MAX_VALUE:r?.metrics[s]}var xe,x,$t,$s,ys,ws,ks,Ss,Ps,xs,Es,fe=class extends F{constructor(){super(...arguments);k(this,x);this.order=null;k(this,xe,{File:({path:e})=>e,Score:({result:e})=>e?.score,"D1 dB":bt("d1_psnr"),"D2 dB":bt("d2_psnr"),"Y dB":bt("y_psnr"),Codec:({codec:e})=>e,Bytes:({sizes:e})=>e.total,"Bits/point":e=>v(this,x,$t).call(this,e)})}render(){let{session:e,turned:t}=this,{rows:n,open:o,overview:i}=e,[a,c]=[v(this,x,ws).call(this),be(n.map(({path:g})=>g))],d=Math.ceil(n.length/nt),p=Math.floor((o?a.indexOf(o):0)/nt),m=Math.min(t&&t.open===o?.key?t.page:p,d-1),u=a.slice(m*nt,(m+1)*nt),h=i.references.length>1;return l`<header>
        <h2 id="results">Results</h2>
        ${v(this,x,$s).call(this)}
        <div class="buttons">
          ${ye("All as CSV",se(e,()=>us(e)))}
          ${ye("All as JSON",se(e,()=>ps(e)))}
        </div>
      </header>
      ${i.loose_ends.length>0?l`<ul class="loose-ends">${i.loose_ends.map(g=>l`<li>${g}</li>`)}</ul>`:f}
      <div class="scroller">
        <table aria-labelledby="results">
          <thead>
            <tr>
              ${Object.keys(b(this,xe)).map(g=>v(this,x,ks).call(this,g))}
              ${h?l`<th scope="col" class="text">Reference</th>`:f}
              <td></td>
            </tr>
          </thead>
          <tbody>${bs(u,({key:g})=>g,g=>v(this,x,Ss).call(this,g,c(g.path),h))}</tbody>
        </table>
      </div>
      ${d>1?v(this,x,ys).call(this,m,d):f}`}};xe=new WeakMap,x=new WeakSet,$t=function({sizes:e,result:t}){return e.total&&t?this.session.wasm.bits_per_point(e.total,t.reference.points):void 0},$s=function(){let{rows:e,scores:t}=this.session,[n,o]=[e.filter(({result:c})=>c).length,e.filter(({error:c})=>c).length],i=e.some(({job:c,result:d,error:p})=>c&&!d&&!p),a=t.stopped?l`<button class="link" @click=${()=>t.resume()}>Resume</button>`:l`<button class="link" @click=${()=>t.stop()}>Stop</button>`;return l`<p class="hint">
      ${O(n)} of ${O(e.length)} scored${o>0?`, ${O(o)} failed`:""}
      ${i?a:f}
    </p>`},ys=function(e,t){let n=o=>()=>{this.turned={page:e+o,open:this.session.state.open}};return l`<div class="buttons pager">
      <button class="small" aria-label="Previous page" ?disabled=${e===0} @click=${n(-1)}>${E("previous")}</button>
      <span class="hint">Page ${e+1} of ${t}</span>
      <button class="small" aria-label="Next page" ?disabled=${e===t-1} @click=${n(1)}>${E("next")}</button>
    </div>`},ws=function(){let{rows:e}=this.session;if(!this.order)return e;let{column:t,sign:n}=this.order,o=e.map(i=>({row:i,value:b(this,xe)[t](i)}));return o.sort(({value:i},{value:a})=>i===void 0||a===void 0?+(i===void 0)-+(a===void 0):n*(typeof i=="number"?i-Number(a):He(i,String(a)))),o.map(({row:i})=>i)},ks=function(e){let t=this.order?.column===e?this.order.sign:0,n=()=>{this.order={column:e,sign:-t||1},this.turned={page:0,open:this.session.state.open}};return l`<th scope="col" class=${e==="Codec"?"text":""} aria-sort=${["descending","none","ascending"][t+1]}>
      <button @click=${n}>${e}</button>
    </th>`},Ss=function(e,t,n){let{session:o}=this,[i,a]=[o.file(e),v(this,x,$t).call(this,e)],c=({target:m})=>{m.closest("input, select, .quiet")||(o.show(e),document.querySelector("point-grade")?.scrollIntoView({block:"nearest"}))},d=()=>o.edit(`removing ${t}`,{kind:"remove",key:e.key}),p=()=>G(C(e.path),i);return l`<tr aria-current=${e.key===o.state.open} @click=${c}>
      <th scope="row"><button title=${e.path}>${t}</button></th>
      ${v(this,x,Ps).call(this,e)} ${Se([e,t],()=>v(this,x,xs).call(this,e,t))}
      <td>${a===void 0?"\u2013":I(a)}</td>
      ${n?l`<td class="text">${Se([e,t],()=>v(this,x,Es).call(this,e,t))}</td>`:f}
      <td>
        ${o.made.has(i)?l`<button class="quiet" aria-label="Download ${t}" title="Download" @click=${p}>${E("save")}</button>`:f}
        <button class="quiet" aria-label="Remove ${t}" title="Remove" @click=${d}>${E("close")}</button>
      </td>
    </tr>`},Ps=function({result:e,error:t,job:n}){let{scores:o}=this.session;if(t)return l`<td colspan="4" class="failed">${t.message}</td>`;if(!e){let a=o.isRunning(n)?"Scoring\u2026":o.stopped?"Canceled":"Waiting";return l`<td colspan="4">${n?a:"No reference"}</td>`}let i=e.faults?.map(({message:a})=>a).join(" ");return l`<td>
        ${i?l`<span class="flag" role="img" aria-label=${i} title=${i}>!</span>`:f}
        <b class="dot grade-${Math.round(e.score)}">${e.score.toFixed(2)}</b>
      </td>
      ${On.map(a=>l`<td>${le(e.metrics[a])}</td>`)}`},xs=function(e,t){let{session:n}=this,{key:o,codec:i,codec_basis:a,sizes:c,size_source:d}=e,p=h=>{let g=n.rows.filter(y=>y.key===o||de(y,e)).map(({key:y})=>y);n.edit("the typed codec",{kind:"codec",keys:g,codec:D(h)})},m=({target:h})=>n.edit("the typed size",{kind:"bytes",key:o,bytes:h.valueAsNumber||void 0}),u=d==="typed"?"Typed":`From ${d}`;return l`<td class="text">
        <input class=${a} placeholder="–" aria-label="Codec of ${t}" title="${i}: ${Tn[a]}"
          .value=${L(i)} @change=${p} />
      </td>
      <td>
        <input type="number" step="any" placeholder="–" aria-label="Bytes of ${t}"
          .value=${L(c.total===void 0?"":String(Number(c.total.toFixed(3))))} @change=${m} />
        ${d?l`<small class="source" title=${u}>${d===e.path?"this file":J(C(d),16)}</small>`:f}
      </td>`},Es=function({key:e,frame:t,original:n},o){let{session:i}=this,{references:a}=i.overview;if(t!==void 0&&n)return l`<span title=${n.path}>${J(C(n.path),28)}</span>`;let c=be(a.map(({path:p})=>p));return l`<select aria-label="Reference of ${o}" @change=${p=>{let m=Number(D(p));i.edit("the change of reference",m?{kind:"reference",key:e,reference:m}:{kind:"role",key:e,role:"reference"})}}>
      <option disabled .selected=${L(!n)}>None</option>
      ${a.map(p=>l`<option value=${p.key} .selected=${L(p.key===n?.key)}>${J(c(p.path),28)}</option>`)}
      <option value="0">It is a reference</option>
    </select>`},$([R()],fe.prototype,"order",2),$([R()],fe.prototype,"turned",2),fe=$([A("grade-table")],fe);M();j();var Rs={ArrowLeft:-1,ArrowRight:1,",":-1,".":1},T,Re,Ae,Oe,Te,Os,Ts,Ee=class extends X{constructor(){super(...arguments);k(this,T);this.isPlaying=!1;k(this,Oe,e=>{let t=e.key.startsWith("Arrow")?"input, select, point-grade":"input:not([type=radio]), select";e.altKey||e.ctrlKey||e.metaKey||e.target.closest(t)||!Rs[e.key]||(e.preventDefault(),this.isPlaying=!1,v(this,T,Ae).call(this,Rs[e.key]))});k(this,Te)}connectedCallback(){super.connectedCallback(),addEventListener("keydown",b(this,Oe))}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("keydown",b(this,Oe)),this.isPlaying=!1}render(){let{session:e}=this,t=b(this,T,Re),n=e.results.reports?.frames(this.request()),[o]=t.filter(({result:i})=>i).sort((i,a)=>As(i)-As(a));return l`<header>
        <h2>Frames</h2>
        <div class="buttons">
          <button class="small" aria-label="Previous frame" title="Previous frame (←)" @click=${()=>v(this,T,Ae).call(this,-1)}>${E("previous")}</button>
          <button class="small play" @click=${v(this,T,Os)}>${this.isPlaying?"Pause":"Play"}</button>
          <button class="small" aria-label="Next frame" title="Next frame (→)" @click=${()=>v(this,T,Ae).call(this,1)}>${E("next")}</button>
        </div>
        <p class="hint">
          Frame ${e.open?.frame}, one of ${O(t.length)}.
          ${o?l`<button class="link" @click=${()=>e.show(o)}>Worst: frame ${o.frame}</button>`:f}
        </p>
        ${this.buttons("Measure over frames","frames",n)}
      </header>
      ${n&&this.width>0?this.picture(n):f}`}};T=new WeakSet,Re=function(){let{rows:e,open:t}=this.session;return e.filter(n=>t&&de(n,t)).sort((n,o)=>(n.frame??0)-(o.frame??0))},Ae=function(e){let t=b(this,T,Re),n=t[t.findIndex(({key:o})=>o===this.session.state.open)+e];return n&&this.session.show(n),n!==void 0},Oe=new WeakMap,Te=new WeakMap,Os=async function(){let{session:e}=this,t={};Z(this,Te,t),this.isPlaying=!this.isPlaying;let n=()=>this.isPlaying&&b(this,Te)===t;for(n()&&b(this,T,Re).at(-1)===e.open&&e.show(b(this,T,Re)[0]);n();)await v(this,T,Ts).call(this),n()&&!v(this,T,Ae).call(this,1)&&(this.isPlaying=!1)},Ts=async function(){let{session:e}=this,t=document.querySelector("point-grade"),n=()=>e.scores.isRunning(e.open?.job)||e.scores.isCurrent&&t?.map!=="none"&&!t?.legend;do await new Promise(requestAnimationFrame);while(this.isPlaying&&n());await new Promise(requestAnimationFrame)},$([R()],Ee.prototype,"isPlaying",2),Ee=$([A("grade-timeline")],Ee);var As=({result:s})=>s?.score??5;M();j();je();Ot();Ue();sn();function Ms(s,r,e){return Mt(async t=>(await t.startReaders(),Ft(t,s,"cloud",e,async n=>(await Nt(t,n,e),t.call("readers","encode_draco",[n.name,n.content,r])))),e)}async function rt(s,r,e){let[t,n,{study:o}]=[s.wasm.draco_ladder(e),new AbortController,s.state],i=[];try{for(let d of t){s.task={name:`Compressing, ${i.length+1} of ${t.length}\u2026`,controller:n},s.changed();let p=await Ms(r,d,n.signal);i.push(new File([p],`draco/${ce(r.name)}-${d}bits.drc`))}if(s.state.study!==o)return;for(let d of i)s.made.add(d);let a=Je(s,{...s.blank(),settings:s.state.settings},r,i),c=a.study.overview().pairs[Math.floor(i.length/2)].key;s.commit("Compress",{...a,open:c,sample:void 0})}catch(a){n.signal.aborted||s.report(a)}finally{s.task=void 0,s.changed()}}var Mn={color_lost:K.color,reflectance_lost:K.reflectance,misaligned:K.align},_,Fs,yt,Ns,Cs,_s,Me=class extends F{constructor(){super(...arguments);k(this,_)}connectedCallback(){super.connectedCallback(),this.session.addEventListener("progress",this.refresh)}disconnectedCallback(){super.disconnectedCallback(),this.session.removeEventListener("progress",this.refresh)}render(){let{session:e}=this,t=e.task?void 0:e.open?.result,{screen:n}=e.state.settings,o=i=>e.configure({screen:i});return l`<section class="card verdict">
      <h2>Predicted opinion score</h2>
      <div class="headline" aria-live="polite">${t?Fn(t):v(this,_,Fs).call(this)}</div>
      ${Nn(t)} ${t?v(this,_,Ns).call(this,t):f} ${v(this,_,Cs).call(this)} ${v(this,_,_s).call(this)}
      <div title="Score for a viewer who sees the whole cloud this many pixels across">
        ${me("Screen",n,o,{placeholder:"any",unit:"pixels across"})}
      </div>
    </section>`}};_=new WeakSet,Fs=function(){let{session:e}=this,{open:t,scores:n,task:o}=e,i=(a,c,d)=>l`<div class="pending">
          <span aria-hidden="true">${a}</span>
          <progress aria-label="Scoring" value=${c??f}></progress>
        </div>
        <button @click=${d}>Cancel</button>`;if(o)return i(o.name,void 0,()=>o.controller.abort());if(n.isRunning(t?.job))return i(`${ae(n.progress.stage)}\u2026`,n.progress.fraction,()=>n.stop());if(t?.error){let a=e.errors.includes(t.error.message);return l`<p class="pending">Not scored. ${a?"":t.error.message}</p>`}return t?.job?l`<p class="pending">Canceled.</p><button @click=${()=>n.resume()}>Score again</button>`:e.state.sample?l`<p class="pending">Making the sample…</p>`:l`<p class="pending">Now add the ${t?"reference":"distorted cloud"}.</p>`},yt=function(e){let{session:t}=this,{settings:n}=t.state;return!e||e.isOn(n)?f:l`<button class="small" @click=${()=>t.configure(e.set(n,!0))}>${e.offer}</button>`},Ns=function({faults:e=[]}){return e.length===0?f:l`<ul class="faults" aria-label="Faults">
      ${e.map(({code:t,message:n})=>l`<li><p>${n}</p>${v(this,_,yt).call(this,Mn[t])}</li>`)}
    </ul>`},Cs=function(){let{session:e}=this,{settings:t}=e.state;return Object.values(K).filter(o=>o.isOn(t)).map(({said:o,set:i})=>l`<p class="adjusted">
        ${o} <button class="link" @click=${()=>e.configure(i(t,!1))}>Turn off</button>
      </p>`)},_s=function(){let{session:e,points:t}=this,{lone:n,open:o,task:i}=e;return o?.error instanceof qe&&o.error.kind==="splats"?v(this,_,yt).call(this,K.splats):!n||!t||i?f:l`<div class="offer">
      <p>Or see how small this cloud can get and still look right.</p>
      <button class="primary" @click=${()=>rt(e,n.file,t)}>Compress</button>
    </div>`},$([ie({attribute:!1})],Me.prototype,"points",2),Me=$([A("grade-verdict")],Me);function Fn({score:s,interval:[r,e]}){return l`<span class="score" data-testid="score">${s.toFixed(2)}</span>
    <p>
      <strong class="grade grade-${Math.round(s)}">${Dt(s)}</strong>
      <span title="Nine in ten viewing tests would rate it within this range">90% interval ${r.toFixed(1)} to ${e.toFixed(1)}</span>
    </p>`}function Nn(s){let r=t=>`${25*(t-1)}%`,e=({score:t,interval:[n,o]})=>l`<span class="interval" .style=${`left: ${r(n)}; right: ${r(6-o)}`}></span>
      <span class="marker" .style=${`left: ${r(t)}`}></span>`;return l`<div class="scale" role="img" aria-label="The scale runs from 1, bad, to 5, excellent">
    <div class="track ${s?`grade-${Math.round(s.score)}`:""}">${s?e(s):f}</div>
    <div class="ticks">${Ie.map((t,n)=>l`<span><b>${n+1}</b>${t}</span>`)}</div>
  </div>`}var Ds={none:"True color",quality:"Quality",overall:"Overall",color:"Color",curvature:"Curvature",roughness:"Roughness",geometry:"Geometry"},Cn=(({color:s,...r})=>r)(Ds),Ls={"color-and-map":"Color and map","side-by-side":"Side by side",wipe:"Wipe",flip:"Flip"},_n=Object.entries({auto:"Auto",x:"X",y:"Y",z:"Z","-x":"\u2212X","-y":"\u2212Y","-z":"\u2212Z"}),Ln=Object.entries({auto:"Auto",on:"On",off:"Off"}),Fe,Ne,S,re,wt,Bs,Gs,q,ot,Is,qs,ge=class extends F{constructor(){super(...arguments);k(this,S);k(this,Fe,"color-and-map");k(this,Ne);k(this,q,async e=>{await Object.assign(this.view,e).updateComplete,this.refresh()})}render(){let{session:e,view:t}=this,{rows:n,open:o,scores:i}=e,a=n.length>1||n[0]?.sizes.total!==void 0||e.overview.loose_ends.length>0,c=!i.shown&&!b(this,S,re),d=this.lone?.file===e.lone?.file?this.lone?.points:void 0;return l`<div class="columns ${a?"many":""}">
      <div>
        <section class="stage" aria-label="View">
          <div class="toolbar">${t&&!b(this,S,re)?v(this,S,Is).call(this,t):f}</div>
          <div class="screen">
            <point-grade class=${c?"waiting":""} map="quality" layout="color-and-map" background="#24262e"
              @load=${v(this,S,Bs)} @map-load=${this.refresh} @view-change=${this.refresh} @error=${v(this,S,Gs)}></point-grade>
            ${c?l`<p>${i.isRunning(o?.job)||e.state.sample?"Working\u2026":"No picture"}</p>`:f}
          </div>
          <div class="toolbar options">${t&&!t.drawingError?v(this,S,qs).call(this,t):f}</div>
        </section>
        ${o?.frame===void 0?f:l`<grade-timeline class="card" .session=${e}></grade-timeline>`}
        ${a?l`<grade-table class="card" .session=${e}></grade-table>`:f}
      </div>
      <div>
        <grade-verdict .session=${e} .points=${d}></grade-verdict>
        ${a?l`<grade-plot class="card" .session=${e}></grade-plot>`:f}
        ${t&&i.shown?rs(t,b(this,q)):f}
        <grade-details class="card" .session=${e}></grade-details>
      </div>
    </div>`}firstUpdated(){queueMicrotask(this.refresh)}updated(){let{scores:e,open:t,state:n}=this.session,[o,i,{shown:a}]=[this.view,b(this,S,re),e],c=n.sample||o.reference===t?.job?.reference,d=t?"distorted":"reference",p={reference:c?o.reference:null,distorted:null};a?Object.assign(p,{reference:a.reference,distorted:a.distorted}):i&&Object.assign(p,{reference:null,[d]:i});let{reference:m}=p,u=t?.frame===void 0?void 0:t.content;m!==o.reference&&(o.keepCamera=u!==void 0&&u===b(this,Ne),m&&Z(this,Ne,u)),Object.assign(o,{...p,precomputed:a?.comparison??null}),o.layout in Ls&&Z(this,Fe,o.layout);let h=i?d:b(this,Fe);o.layout!==h&&b(this,q).call(this,{layout:h}),o.map==="color"&&!b(this,S,wt)&&v(this,S,ot).call(this,"quality")}};Fe=new WeakMap,Ne=new WeakMap,S=new WeakSet,re=function(){let{session:e}=this,t=e.open?.job?void 0:e.open??e.reference;return t&&!e.broken.has(e.file(t))?e.file(t):void 0},wt=function(){let e=this.session.scores.shown?.comparison.result;return!e||"patch.forward.color.mean"in e.features},Bs=function({detail:e}){let t=e.reference??e.distorted;this.lone=t?{file:b(this,S,re),points:t.points}:void 0,this.refresh()},Gs=function({detail:e}){b(this,S,re)&&e.file&&this.session.broken.add(b(this,S,re)),this.session.report(e)},q=new WeakMap,ot=function(e){let{layout:t,mapOn:n,map:o,threshold:i}=this.view;b(this,q).call(this,{map:e,mapOn:n==="neither"?"both":n,layout:e==="none"&&t==="color-and-map"?"side-by-side":t,threshold:e==="quality"==(o==="quality")?i:0})},Is=function(e){let t=b(this,S,wt)?Ds:Cn,n=o=>{b(this,q).call(this,{layout:o}),o==="color-and-map"&&e.map==="none"&&v(this,S,ot).call(this,"quality")};return[z("Map",t,e.map,o=>v(this,S,ot).call(this,o)),z("Layout",Ls,e.layout,n),l`<grade-exports .session=${this.session} .view=${e}></grade-exports>`]},qs=function(e){return l`<label class="field">
        <span>Point size</span>
        <input type="range" min="0.2" max="3" step="0.1" .value=${String(e.pointSize)}
          @input=${t=>b(this,q).call(this,{pointSize:D(t)})} />
      </label>
      <label class="field">
        <span>Background</span>
        <input type="color" .value=${e.background}
          @input=${t=>b(this,q).call(this,{background:D(t)})} />
      </label>
      ${W("Up axis",_n,e.up,t=>b(this,q).call(this,{up:t}))}
      ${W("Depth shading",Ln,e.shading,t=>b(this,q).call(this,{shading:t}))}
      <button class="small" @click=${()=>e.resetCamera()}>Reset camera</button>`},$([At("point-grade")],ge.prototype,"view",2),$([R()],ge.prototype,"lone",2),ge=$([A("grade-inspector")],ge);M();var kt=3;function St({overview:s}){return!s.has_typed_values||confirm("Leave this study? You have typed sizes or codecs into it.")}function Us(s){let{errors:r,notices:e,overview:t}=s;function n(o,i){let a=i.length>kt?[`And ${i.length-kt} more.`]:[];return l`<div class="message ${o}">
      <div role=${o}>${[...i.slice(0,kt),...a].map(c=>l`<p>${c}</p>`)}</div>
      <button class="quiet" aria-label="Dismiss" @click=${()=>s.dismiss()}>${E("close")}</button>
    </div>`}return[r.length>0?n("alert",r):f,e.length>0?n("status",e):f,t.question?Dn(s,t.question):f]}function Dn(s,{kind:r,key:e}){let{overview:t,rows:n}=s,o=t.references.find(h=>h.key===e),i=n.find(h=>h.key===e),a=l`<b>${C((o??i)?.path??"")}</b>`,c=(h,g)=>l`<button class="small" @click=${g}>${h}</button>`,d=()=>s.edit("the answer",{kind:"confirm"}),p=(h,...g)=>l`<div class="message question"><p role="status">${h}</p><div class="buttons">${g}</div></div>`;if(r==="reference"){let h=s.open?.job?s.open:n[0];return p(l`The names do not say which cloud is the original. Is it ${a}? The score depends on it.`,c("Yes",d),h?c(`No, it is ${C(h.path)}`,()=>s.edit("the swap",{kind:"swap",key:h.key})):f)}let m=c("Start anew with it",()=>St(s)&&s.edit("starting anew",{kind:"start-anew"}));if(o)return p(l`${a} was added as another reference, with its own decodes.`,c("Keep both",d),m);let u=i?.original?l`Is it a version of <b>${C(i.original.path)}</b>?`:"Is it a decode whose reference you will choose in the table?";return p(l`${a} is named unlike the clouds here. ${u}`,c("Yes",d),m,c("Make it another reference",()=>s.edit("the change of role",{kind:"role",key:e,role:"reference"})))}M();function Pt(s,r){let e=r?.closest("[data-role]")?.dataset.role;if(!e)return{kind:"anywhere"};let t=e==="reference"?s.reference:s.rows.length===1?s.open:void 0;return{kind:"box",role:e,shown:t?.key}}function js(s){let{reference:r,rows:e,open:t}=s,n=r?.basis==="guess"||r?.basis==="weak";function o(d,p,m){let u=({currentTarget:g})=>{let y=Pt(s,g);te({multiple:!0},P=>ze(s,P,y))},h=m?C(m):"Drop or choose a file";return l`<button class="slot ${m?"":"empty"}" data-role=${d} title=${m??""} aria-label="${p} ${h}" @click=${u}>
      <span>${p}${d==="reference"&&n&&t?l`<i> · guessed</i>`:f}</span>
      ${ns(h)}
    </button>`}function i(){let d=e.filter(h=>h.reference===t?.reference),p=be(e.map(({path:h})=>h)),m=d.map(({key:h,path:g})=>[String(h),J(p(g),36)]),u=h=>s.show({key:Number(h)});return l`<div class="slot" data-role="distorted">${W("Distorted",m,String(t?.key),u)}</div>`}let a=(t??r)?.key,c=()=>a!==void 0&&s.edit("the swap",{kind:"swap",key:a});return l`<div class="pair">
    ${o("reference","Reference",r?.path)}
    <button class="quiet" aria-label="Swap reference and distorted" title="Swap" @click=${c}>${E("swap")}</button>
    ${e.length>1?i():o("distorted","Distorted",t?.path)}
  </div>`}function Ws(s,{distortion:r,strength:e}){let t=se(s,async()=>rt(s,await ut(),pt));return l`<div class="sample">
    ${z("Distortion",zt,r,n=>$e(s,{distortion:n}))}
    <label class="field">
      <span>Strength</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(e)}
        @change=${n=>$e(s,{strength:Number(D(n))})} />
    </label>
    <button class="small" title="Try Draco at several sizes" ?disabled=${!s.open} @click=${t}>Compress</button>
  </div>`}M();var Hs=l`<img alt="" src=${document.querySelector("link[rel=icon]")?.href} />`,zs=l`<div class="introduction">
  <h2>How good is this point cloud?</h2>
  <p>
    See how people would rate it against its original, from 1 to 5, and where the quality was lost.
    It all happens in your browser: your files are never uploaded.
  </p>
</div>`,Js=l`<dl class="uses">
  <div>
    <dt>A score you can quote</dt>
    <dd>A predicted opinion score, learned from viewing tests, beside MPEG’s D1, D2 and color PSNR.</dd>
  </div>
  <div>
    <dt>A map of the damage</dt>
    <dd>The score of every part of the cloud. Fly to the worst regions, see what is wrong there, and click any point.</dd>
  </div>
  <div>
    <dt>A codec study in one drop</dt>
    <dd>A folder of decodes or frames gives a table, curves and BD-rates. One cloud alone can be compressed.</dd>
  </div>
</dl>`;var Ce,at,N,Vs,xt,it,Ys,Ks,oe=class extends Ge{constructor(){super();k(this,N);this.failure="";this.dragging=!1;k(this,Ce,!1);k(this,at,v(this,N,Vs).call(this));addEventListener("dragover",e=>v(this,N,xt).call(this,e)),addEventListener("drop",e=>v(this,N,xt).call(this,e)),addEventListener("dragleave",e=>{e.relatedTarget||(this.dragging=!1)}),addEventListener("beforeunload",e=>{this.session?.overview.has_typed_values&&e.preventDefault()})}createRenderRoot(){return this}render(){let{session:e,failure:t}=this,n=e&&!e.isEmpty?e:void 0;return l`<main class=${n?"working":"welcome"}>
      <h1>${Hs}pointgrade</h1>
      ${n?f:zs}
      ${v(this,N,Ks).call(this,n)}
      ${t?l`<div class="message alert"><p role="alert">${t}</p></div>`:f}
      ${e?Us(e):f}
      ${n?l`<grade-inspector .session=${e}></grade-inspector>`:Js}
    </main>`}};Ce=new WeakMap,at=new WeakMap,N=new WeakSet,Vs=async function(){try{let[e]=await Promise.all([Ct(),Kt()]),t=new Ke(e);this.session=t,t.addEventListener("change",()=>this.requestUpdate()),await Qt(()=>t.isEmpty&&!b(this,Ce)).catch(()=>{})}catch(e){this.failure=`pointgrade could not start. ${e.message}`}},xt=function(e){e.dataTransfer?.types.includes("Files")&&(e.preventDefault(),this.dragging=e.type==="dragover",e.type==="drop"&&v(this,N,it).call(this,qt(e.dataTransfer),e.target))},it=async function(e,t){Z(this,Ce,!0);try{let[n]=await Promise.all([e,b(this,at)]);this.session&&await ze(this.session,n,Pt(this.session,t))}catch(n){this.session?.report(n)}},Ys=function(e){let t=e.target,n=[...t.files??[]];t.value="",n.length>0&&v(this,N,it).call(this,n)},Ks=function(e){let{session:t}=this,n=e?.state.sample,o=l`<p class="prompt">
      <strong>Drop point clouds here</strong>
      The reference, and one distorted cloud or many. Together or one at a time.
      <small>PLY, LAS, LAZ, Draco, PCD, E57, XYZ, NumPy or a LiDAR sweep</small>
    </p>`,i=a=>l`<button aria-label="Undo" title="Undo ${a.undoName}" @click=${()=>a.undo()}>${E("undo")}Undo</button>`;return l`<section class="drop ${this.dragging?"dragging":""}" aria-label="Files">
      ${e?n?Ws(e,n):js(e):o}
      <div class="buttons">
        <label class="button ${e?"":"primary"} ${t?"":"disabled"}">
          ${E("add")}${e&&!n?"Add files":"Choose files"}
          <input data-testid="files" type="file" multiple ?disabled=${!t} @change=${v(this,N,Ys)} />
        </label>
        <button ?disabled=${!t} @click=${()=>te({webkitdirectory:!0},a=>v(this,N,it).call(this,a))}>
          ${E("folder")}Folder
        </button>
        ${e?l`<button @click=${()=>St(e)&&e.startOver()}>Start over</button>`:l`<button ?disabled=${!t} @click=${()=>t&&$e(t)}>Try the sample</button>`}
        ${t?.undoName?i(t):f}
      </div>
    </section>`},$([R()],oe.prototype,"session",2),$([R()],oe.prototype,"failure",2),$([R()],oe.prototype,"dragging",2),oe=$([A("grade-page")],oe);Lt();
/*! Bundled license information:

lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/guard.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
